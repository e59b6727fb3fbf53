import { describe, expect, it } from 'vitest';
import { makeSandbox } from '../support/sandbox.js';

const files = { 'package.json': JSON.stringify({ scripts: { ci: 'touch ran && eslint . && vitest run' } }) };

describe('stalegreen explain', () => {
  it('shows the launchers and definitions that lead to each runner, and runs nothing', () => {
    const { cli, sh } = makeSandbox({ files });
    const { stdout, status } = cli(['explain', 'timeout 60 npm run ci | tail']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^timeout 60 npm run ci: test, lint\n {2}eslint \(lint\)\n {2}vitest \(test\)/);
    expect(stdout).toMatch(/timeout: a launcher.*\n +npm run ci: defined in package.json/);
    expect(sh('git status --porcelain')).toBe('');
  });

  it('says why a command is no check, taking its flags as its own', () => {
    const { stdout } = makeSandbox().cli(['explain', 'jest', '--watch']);
    expect(stdout).toMatch(/^No check\.[\s\S]*jest: watches or serves/);
  });

  it.each([[['--json', 'pytest', '-k', 'a b']], [["pytest -k 'a b'", '--json']]])('prints JSON for %j', (args) => {
    const { checks } = JSON.parse(makeSandbox().cli(['explain', ...args]).stdout);
    expect(checks).toMatchObject([{ categories: ['test'], nested: false, steps: [{ filters: ['a b'] }] }]);
  });

  it('says when the rest of the line keeps a check from being recorded', () => {
    expect(makeSandbox().cli(['explain', 'command -v jest; jest | tail']).stdout).toContain('MASKED');
  });

  it('refuses an empty command', () => {
    expect(makeSandbox().cli(['explain', ' '])).toMatchObject({ status: 2, stderr: expect.stringContaining('empty') });
  });
});
