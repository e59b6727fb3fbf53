import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { logFault } from '../../src/receipts/faults.js';
import { commandsIn, filesUnder, makeMachine } from '../support/machine.js';

const LONG_AGO = new Date(2001, 0);

function installed(agent, homeFiles = {}, options = {}) {
  const machine = makeMachine(homeFiles, options);
  machine.succeed('install', `--${agent}`);
  return machine;
}

function examine({ cli }, ...args) {
  const { status, stdout } = cli(['doctor', '--json', ...args]);
  const report = JSON.parse(stdout);
  const findings = [...report.findings, ...report.agents.flatMap((agent) => agent.findings)];
  const problems = findings.filter(({ level }) => level === 'problem');
  expect([status, report.ok]).toEqual(problems.length > 0 ? [1, false] : [0, true]);
  return { ...report, problems, about: (topic) => findings.filter((finding) => finding.topic === topic) };
}

const mend = ({ succeed }, { fix }) => succeed(...fix.split(' ').slice(1));

function stopWithoutEvidence({ home, project, run, write }, env = {}) {
  write('.stalegreen.json', '{ "strictNoEvidence": true }');
  const input = JSON.stringify({
    hook_event_name: 'Stop',
    session_id: 's',
    cwd: project,
    last_assistant_message: 'All tests pass.',
  });
  return run('sh', ['-c', commandsIn(`${home}/.claude/settings.json`).Stop], { input, env });
}

test('a sound installation records and judges in the self-test, which leaves nothing behind', () => {
  const machine = makeMachine({}, { homeName: "it's me" });
  machine.succeed('install', '--all', '--advisory');
  const before = filesUnder(machine.home);
  const { problems, about } = examine(machine);
  expect(problems).toEqual([]);
  expect(about('self-test').map(({ level }) => level)).toEqual(['ok', 'ok', 'ok']);
  expect([filesUnder(machine.home), filesUnder(machine.tmp)]).toEqual([before, {}]);
});

test("a repository's hooks are tested too", () => {
  const machine = makeMachine();
  machine.succeed('install', '--all', '--project');
  expect(
    examine(machine)
      .about('self-test')
      .map(({ level }) => level),
  ).toEqual(['ok', 'ok']);
});

test('no installation is a problem, and so is none for an agent that is named', () => {
  const machine = makeMachine();
  expect(machine.cli(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('fix:  stalegreen install --all'),
  });
  machine.succeed('install', '--claude');
  expect(examine(machine, '--codex').problems).toMatchObject([{ fix: 'stalegreen install --codex' }]);
});

describe('the command that comes with a problem mends it', () => {
  test.each([
    ['a broken recorder', 'claude', '.stalegreen/runtime/record.cjs', '', 'self-test'],
    ['a broken prelude', 'codex', '.stalegreen/runtime/prelude.sh', '', 'self-test'],
    ['a missing rule', 'codex', '.codex/rules/stalegreen.rules', undefined, 'installed'],
    ['a missing runtime', 'claude', '.stalegreen/runtime/hook.sh', undefined, 'runtime'],
    ['a broken plugin', 'dsh', '.stalegreen/runtime/dsh.mjs', 'export (', 'self-test'],
    ['a missing loader', 'dsh', '.dsh/node_modules/stalegreen-dsh/index.js', undefined, 'installed'],
  ])('%s', (_, agent, name, content, topic) => {
    const machine = installed(agent);
    const file = path.join(machine.home, name);
    if (content === undefined) fs.rmSync(file);
    else machine.write(file, content);
    mend(
      machine,
      examine(machine).problems.find((problem) => problem.topic === topic),
    );
    expect(examine(machine).problems).toEqual([]);
  });

  test('a logged fault', () => {
    const machine = installed('codex');
    for (const _ of [1, 2]) logFault(machine.store, 'codex stop', new Error('disk on fire'));
    const { problems } = examine(machine, '--dsh');
    const fault = problems.find(({ topic }) => topic === 'faults');
    expect(fault.text).toContain('codex stop: disk on fire (2 times');
    expect(mend(machine, fault)).toContain('none logged');
  });
});

describe('with no node on the PATH', () => {
  test('hooks still run, and the doctor tells when one last fired', () => {
    const machine = installed('claude');
    expect(stopWithoutEvidence(machine).stdout).toContain('NONE');
    expect(examine(machine).about('last fired')).toMatchObject([{ level: 'ok', text: expect.stringMatching(/s ago/) }]);
  });

  test("and the install's Node removed, hooks are silent and the doctor says why", () => {
    const machine = installed('claude');
    machine.write(`${machine.store}/runtime/node-path`, '/removed/bin/node\n');
    expect(stopWithoutEvidence(machine)).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(examine(machine).about('node')).toMatchObject([
      { text: expect.stringContaining('/removed/bin/node'), fix: 'stalegreen install --claude' },
    ]);
    expect(
      stopWithoutEvidence(machine, { PATH: `${machine.tools}:${path.dirname(process.execPath)}` }).stdout,
    ).toContain('NONE');
  });
});

test.each([
  ['claude', '.claude/settings.json', '// mine\n{}', 'a comment on line 1'],
  ['claude', '.claude/settings.json', '{"disableAllHooks": true}', 'disableAllHooks'],
  ['codex', '.codex/hooks.json', '{"description": "",\n}', 'a trailing comma'],
  ['codex', '.codex/hooks.json', '\uFEFF{}', 'a byte order mark'],
  ['codex', '.codex/hooks.json', '{"version": 1}', 'the key "version"'],
  ['codex', '.stalegreen/config.json', '{"policy": "warn"}', 'policy'],
])('%s: %s with %j is a problem', (agent, name, text, cause) => {
  const { problems } = examine(installed(agent, { [name]: text }));
  expect(problems).toMatchObject([{ text: expect.stringContaining(cause), fix: expect.stringContaining(name) }]);
});

test("another tool's hook on shell calls is named, and not run", () => {
  const hook = (matcher, command) => ({ matcher, hooks: [{ type: 'command', command }] });
  const hooks = { PreToolUse: [hook('Bash', '"$HOME"/shorten.sh'), hook('Write', 'format')] };
  const script = '#!/bin/sh\ntouch ~/ran; echo \'{"hookSpecificOutput":{"updatedInput":{}}}\'\n';
  const machine = installed('claude', { '.claude/settings.json': JSON.stringify({ hooks }), 'shorten.sh': script });
  expect(examine(machine).about('other hook')).toMatchObject([
    { level: 'warning', text: expect.stringMatching(/shorten\.sh.* rewrites commands/) },
  ]);
  expect(fs.existsSync(`${machine.home}/ran`)).toBe(false);
});

test("an agent's version is read from its program", () => {
  const machine = makeMachine();
  machine.write(`${machine.tools}/codex`, '#!/bin/sh\necho codex-cli 1.2.3\n');
  expect(examine(machine).agents.map(({ version }) => version)).toEqual([undefined, '1.2.3', undefined]);
});

test('--prune deletes old receipts only', () => {
  const machine = installed('claude');
  for (const name of ['old', 'new']) machine.write(`${machine.store}/receipts/${name}.json`, '{}');
  fs.utimesSync(`${machine.store}/receipts/old.json`, LONG_AGO, LONG_AGO);
  expect(machine.succeed('doctor', '--prune')).toMatch(/pruned +1 receipt older than 30d[\s\S]*store +1 receipt, /);
  expect(fs.readdirSync(`${machine.store}/receipts`)).toEqual(['new.json']);
});
