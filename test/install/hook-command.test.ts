import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { anyShellCommand, homeWord, hookNameOf, sourcingCommand } from '../../src/install/hook-command.js';
import { makeSandbox } from '../support/sandbox.js';

const hasShell = (shell) => spawnSync(shell, ['-c', 'true']).status === 0;
const ROUTES = [
  { shell: 'sh', commandFor: sourcingCommand },
  { shell: 'bash', commandFor: sourcingCommand },
  ...['sh', 'bash', 'zsh', 'fish'].filter(hasShell).map((shell) => ({ shell, commandFor: anyShellCommand })),
];
const ECHOING_GLUE = 'printf "%s|" "$@"; cat';

describe.each(ROUTES)('$commandFor.name under $shell', ({ shell, commandFor }) => {
  test.each(["it's me", 'a "b" $HOME `c` #d *', '用户'])('reaches the glue in a home named %s', (homeName) => {
    const { store, project, env, write, run } = makeSandbox({ git: false, homeName });
    write(`${store}/runtime/hook.sh`, ECHOING_GLUE);
    for (const target of [
      { home: store, env },
      { home: store, env, project },
    ]) {
      const command = commandFor(homeWord(target), 'agent', 'stop');
      expect(run(shell, ['-c', command], { input: 'payload' }).stdout).toBe(`${store}|agent|stop|payload`);
      expect(hookNameOf(command)).toBe('stop');
    }
  });

  test("in a shared file follows each person's STALEGREEN_HOME", () => {
    const { root, project, env, write, run } = makeSandbox({ git: false });
    write(`${root}/else where/runtime/hook.sh`, ECHOING_GLUE);
    const command = commandFor(homeWord({ home: '/unused', env, project }), 'agent', 'stop');
    const { stdout } = run(shell, ['-c', command], { env: { STALEGREEN_HOME: `${root}/else where` } });
    expect(stdout).toBe(`${root}/else where|agent|stop|`);
  });

  test('is silent and takes the whole payload where the tool is missing', () => {
    const { project, env, run } = makeSandbox({ git: false });
    const command = commandFor(homeWord({ home: '/unused', env, project }), 'agent', 'stop');
    const { status, stdout, stderr, error } = run(shell, ['-c', command], { input: 'x'.repeat(2_000_000) });
    expect({ status, stdout, stderr, error }).toEqual({ status: 0, stdout: '', stderr: '', error: undefined });
  });
});

test('a Windows home is written as Git Bash reads it', () => {
  expect(homeWord({ home: 'C:\\Users\\first last\\.stalegreen', env: {} }, 'win32')).toBe(
    "'C:/Users/first last/.stalegreen'",
  );
});

test('no command looks like the path of a script, which Claude Code on Windows would put `bash` before', () => {
  expect(sourcingCommand('C:/Users/me', 'claude', 'stop')).not.toMatch(/\.sh(\s|"|$)/);
});

test.each(['stalegreen status', 'sh ~/other/runtime/hook.sh stop', 'echo # stalegreen stop', undefined])(
  '%j is not taken for one of our commands',
  (command) => expect(hookNameOf(command)).toBeUndefined(),
);
