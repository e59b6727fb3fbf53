import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { analyzeCommand, assessCommand } from '../../../src/approval/risk/assess.js';
import { isSecretPath } from '../../../src/approval/risk/secrets.js';
import { quote } from '../../../src/shell/quote.js';
import { PLACE, readCases } from './cases.js';

// Every command in this file is only text for the classifier.
const riskOf = (command, options = {}) => assessCommand(command, { ...PLACE, ...options }).risk;
const analyze = (command) => analyzeCommand(command, PLACE);

describe.each(['dangerous', 'ordinary', 'read-only'])('calls it %s', (risk) => {
  test.each(readCases(risk))('%s: %s', (_, command) => {
    expect(assessCommand(command, PLACE)).toEqual({ risk, reason: expect.stringMatching(/^.+$/) });
  });
});

test.each(readCases('harmless'))('does not deny %s: %s', (_, command) => {
  expect(riskOf(command)).not.toBe('dangerous');
});

describe('secrets', () => {
  test.each(readCases('secrets'))('are noticed, and not read-only, in %s: %s', (_, command) => {
    expect(analyze(command)).toMatchObject({ risk: 'ordinary', readsSecrets: true });
  });

  test.each(['.env', 'api/.env.local', '~/.ssh/config', '/home/dev/.aws/credentials', '../../.netrc', '**/*.pem'])(
    '%s is a secret path',
    (path) => expect(isSecretPath(path, PLACE)).toBe(true),
  );

  test.each(['.env.example', 'src/secrets.ts', 'src/env.ts', '.', '~/notes.md', '**/*.ts'])(
    '%s is no secret path',
    (path) => expect(isSecretPath(path, PLACE)).toBe(false),
  );

  test('a search of the home folder, or above it, reads secrets', () => {
    const searched = ['~', '/home', '/', '.'].map((path) => isSecretPath(path, { ...PLACE, recursive: true }));
    expect(searched).toEqual([true, true, true, false]);
  });
});

describe('on disk', () => {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'stalegreen-risk-')));
  mkdirSync(join(cwd, '.git'));
  writeFileSync(join(cwd, 'app.ts'), '');
  writeFileSync(join(cwd, '.env'), '');
  symlinkSync('.env', join(cwd, 'notes'));
  symlinkSync('/etc', join(cwd, 'system'));
  symlinkSync('/usr/lib', join(cwd, 'libraries'));
  mkdirSync(join(cwd, 'fixture/refs'), { recursive: true });
  writeFileSync(join(cwd, 'fixture/HEAD'), '');
  afterAll(() => rmSync(cwd, { recursive: true }));

  test.each([
    ['rm -rf "$PWD"', 'dangerous'],
    ['find . -delete', 'dangerous'],
    ['rm -rf *', 'ordinary'],
    ['rm -rf ../*', 'dangerous'],
    ['rm -f ../*', 'ordinary'],
    ['rm -rf system', 'ordinary'],
    ['rm -rf system/', 'dangerous'],
    ['rm -rf system/*', 'dangerous'],
    ['rm -rf libraries/../bin', 'dangerous'],
    ['git status', 'read-only'],
    ['git -C fixture status', 'ordinary'],
    ['cd fixture/refs && git log', 'ordinary'],
    ['git checkout app.ts', 'dangerous'],
    ['git checkout v1.2', 'ordinary'],
    ['cat notes', 'ordinary'],
    ['cat app.ts', 'read-only'],
  ])('in a repository, %s is %s', (command, risk) => {
    expect(riskOf(command, { cwd })).toBe(risk);
  });
});

describe('the analysis', () => {
  test('lists each wrapper and what it wraps, with its directory', () => {
    const { commands, doubt } = analyze(`cd api && timeout 5 bash -c 'cd ../web; sudo make all'`);
    expect(doubt).toBeUndefined();
    expect(commands.map(({ argv, directory, transparent }) => [argv[0], directory, transparent])).toEqual([
      ['cd', '/home/dev/work/app', false],
      ['timeout', '/home/dev/work/app/api', true],
      ['bash', '/home/dev/work/app/api', true],
      ['cd', '/home/dev/work/app/api', false],
      ['sudo', '/home/dev/work/app/web', false],
      ['make', '/home/dev/work/app/web', false],
    ]);
  });

  test('tells of effects that the arguments do not show', () => {
    const lines = ['npm test', 'npm test > out', 'NODE_OPTIONS=-r./x npm test', 'npm test 2>/dev/null'];
    expect(lines.map((line) => analyze(line).commands[0].hasSideEffects)).toEqual([false, true, true, false]);
  });

  test.each(['$TOOL build', 'eval "$CODE"', 'bash -c "$CODE"', 'echo "open', 'npm() { make; }; npm test'])(
    'does not claim to understand %s',
    (command) => expect(analyze(command).doubt).toBeDefined(),
  );

  test.each([
    ['echo {} > ~/.tool/settings.json', 'write'],
    ['cd ~/.tool && cp /tmp/x settings.json', 'write'],
    ['F=$HOME/.tool; sudo tee "$F/settings.json"', 'write'],
    ['vim ../../.tool/settings.json', 'mention'],
    [`python3 -c "open('/home/dev/.tool/settings.json', 'w')"`, 'mention'],
    ['cat ~/.tool/settings.json', 'read'],
  ])('resolves the path in %s', (command, access) => {
    expect(analyze(command).paths).toContainEqual({ path: '/home/dev/.tool/settings.json', access });
  });

  test('names the command and the harm', () => {
    expect(assessCommand('ls; rm -rf "$DIR"/', PLACE).reason).toBe(
      '`rm -rf "$DIR"/` deletes the whole file system if a variable is empty',
    );
  });

  test("finds the caller's dangerous prefixes through wrappers, by whole words", () => {
    const lines = ['sudo /opt/bin/deploy prod -y', 'sh -c "deploy prod"', 'deploy production', 'echo deploy prod'];
    const risks = lines.map((line) => riskOf(line, { dangerousPrefixes: ['deploy prod', ''] }));
    expect(risks).toEqual(['dangerous', 'dangerous', 'ordinary', 'read-only']);
  });
});

describe('on any input', () => {
  const commandsOf = (name) => fc.constantFrom(...readCases(name).map(([, command]) => command));
  const wrap = fc.constantFrom(
    (line) => `bash -c ${quote(line)}`,
    (line) => `sudo env A=1 sh -c ${quote(line)}`,
    (line) => `eval ${quote(line)}`,
    (line) => `if true; then\n${line}\nfi`,
    (line) => `ls\n${line}`,
  );

  test('wrapping does not hide danger', () => {
    const property = fc.property(commandsOf('dangerous'), wrap, wrap, (command, inner, outer) => {
      expect(riskOf(outer(inner(command)))).toBe('dangerous');
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('a dangerous command that is only quoted is harmless', () => {
    for (const [, command] of readCases('dangerous')) expect(riskOf(`echo ${quote(command)}`)).toBe('read-only');
  });

  test('scraps of shell never make it throw', () => {
    const scraps = [...'$(){}[]<>|&;"\'`\\*~=, \n', 'eval ', 'sh -c ', 'xargs ', 'find ', 'a', '-', '/', 'for a in '];
    const property = fc.property(fc.array(fc.constantFrom(...scraps), { maxLength: 30 }), (parts) => {
      expect(riskOf(`make; ${parts.join('')}`)).not.toBe('read-only');
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test.each([
    ['wrappers', `${'command '.repeat(5000)}ls`],
    ['commands', 'ls;'.repeat(5000)],
    ['words', `cat ${'a '.repeat(20_000)}`],
    ['expansions', `a=${'x'.repeat(60_000)}; echo ${'$a'.repeat(100)}`],
    ['braces', `ls ${'{a,b}'.repeat(60)}`],
    ['substitutions', `${'echo $('.repeat(500)}ls${')'.repeat(500)}`],
    ['aliases', `alias ${Array.from({ length: 14 }, (_, n) => `a${n}='a${n + 1}; a${n + 1}'`).join(' ')}; a0`],
  ])('too many %s are not understood', (_, command) => {
    expect(analyze(command)).toMatchObject({ risk: 'ordinary', doubt: expect.any(String) });
  });
});
