import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandsIn, filesUnder, makeMachine } from '../support/machine.js';

const FOREIGN = { type: 'command', command: 'notify-send done' };
const SETTINGS = `${JSON.stringify({ model: 'opus', hooks: { Stop: [{ hooks: [FOREIGN] }] } }, null, '\t')}\n`;

describe('install', () => {
  test('--all takes the agents that are on the machine, by folder or by program, and says what it changed', () => {
    const { home, root, write, cli, env } = makeMachine({ '.claude/settings.json': SETTINGS }, { agents: [] });
    write(`${root}/bin/codex`, '#!/bin/sh\n');
    const { stdout, status } = cli(['install', '--all'], { env: { PATH: `${root}/bin:${env.PATH}` } });
    expect(status).toBe(0);
    expect(stdout).toContain('changed ~/.claude/settings.json: added 9 hooks');
    expect(stdout).toContain('created ~/.codex/hooks.json');
    expect(stdout).toMatch(/trust.*\/hooks/);
    expect(fs.existsSync(`${home}/.dsh`)).toBe(false);
  });

  test('says how to go on when it finds no agent', () => {
    const { cli } = makeMachine({}, { agents: [] });
    expect(cli(['install', '--all'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--claude, --codex, --dsh'),
    });
  });

  test('a second time writes no file', () => {
    const { home, succeed } = makeMachine({ '.claude/settings.json': '{}' });
    const inodes = () => Object.keys(filesUnder(home)).map((name) => fs.statSync(path.join(home, name)).ino);
    succeed('install', '--all', '--advisory');
    const [files, first] = [filesUnder(home), inodes()];
    expect(succeed('install', '--all', '--advisory').match(/already installed/g)).toHaveLength(3);
    expect([filesUnder(home), inodes()]).toEqual([files, first]);
  });

  test('--dry-run reports the changes and makes none, and so does uninstall', () => {
    const { home, succeed } = makeMachine();
    const bare = filesUnder(home);
    expect(succeed('install', '--all', '--dry-run')).toContain('~/.dsh/cordis.patch.yml');
    expect(filesUnder(home)).toEqual(bare);
    succeed('install', '--all');
    const installed = filesUnder(home);
    expect(succeed('uninstall', '--all', '--dry-run')).toContain('~/.dsh/cordis.patch.yml');
    expect(filesUnder(home)).toEqual(installed);
  });

  test("honours each agent's own variable for its folder, and STALEGREEN_HOME", () => {
    const { root, home, cli, read } = makeMachine({}, { agents: [] });
    const bare = filesUnder(home);
    const env = {
      CLAUDE_CONFIG_DIR: `${root}/a`,
      CODEX_HOME: `${root}/b`,
      DSH_HOME: `${root}/c`,
      STALEGREEN_HOME: `${root}/store`,
    };
    expect(cli(['install', '--claude', '--codex', '--dsh'], { env }).status).toBe(0);
    for (const file of [
      'a/settings.json',
      'b/hooks.json',
      'b/rules/stalegreen.rules',
      'c/node_modules/stalegreen-dsh/index.js',
    ]) {
      expect(read(`${root}/${file}`)).toContain(`${root}/store`);
    }
    expect(filesUnder(home)).toEqual(bare);
  });

  test('makes a store that only the user can read', () => {
    const { store, succeed } = makeMachine();
    succeed('install', '--claude');
    for (const folder of [store, `${store}/runtime`]) expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
  });

  test.each([
    ['.codex/hooks.json', '{\n  "hooks": {\n    oops\n}', 'line 3, column 5'],
    ['.dsh/cordis.patch.yml', '- id: a\n id: b\n', 'line 2, column 1'],
    ['.claude/settings.json', Buffer.from('\uFEFF{}', 'utf16le'), 'utf-8'],
  ])('refuses a %s that does not parse, and changes nothing for any agent', (name, text, cause) => {
    const { home, cli } = makeMachine({ [name]: text });
    const before = filesUnder(home);
    for (const command of ['install', 'uninstall']) {
      const { status, stderr } = cli([command, '--all']);
      expect(status).toBe(2);
      expect(stderr).toContain(`${home}/${name}: `);
      expect(stderr).toContain(cause);
      expect(filesUnder(home)).toEqual(before);
    }
  });

  test('keeps a comment, and warns that the agent will not read the file', () => {
    const { home, succeed, read } = makeMachine({ '.claude/settings.json': '{\n  // mine\n  "model": "opus"\n}' });
    expect(succeed('install', '--claude')).toContain(
      'ignores all of ~/.claude/settings.json while it holds a comment on line 2',
    );
    expect(read(`${home}/.claude/settings.json`)).toContain('// mine');
  });

  test('undoes its changes when a later file cannot be written', () => {
    const { home, cli, read } = makeMachine({ '.claude/settings.json': SETTINGS, '.dsh/node_modules': 'not a folder' });
    expect(cli(['install', '--all'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('.dsh/node_modules'),
    });
    expect(read(`${home}/.claude/settings.json`)).toBe(SETTINGS);
    expect(fs.readdirSync(`${home}/.codex`)).toEqual([]);
  });

  test("an upgrade leaves Codex's hooks byte for byte, so that its trust in them lasts", () => {
    const { home, store, succeed, read, write } = makeMachine();
    const file = `${home}/.codex/hooks.json`;
    succeed('install', '--codex');
    const { hooks } = JSON.parse(read(file));
    hooks.Stop.push({ hooks: [FOREIGN] });
    const text = read(write(file, JSON.stringify({ hooks })));
    for (const name of ['version', 'hook.sh', 'node-path', 'gone.cjs', 'old.cache'])
      write(`${store}/runtime/${name}`, '0.0.1\n');
    expect(succeed('install', '--codex')).toContain('copied to');
    expect(read(file)).toBe(text);
    expect(text).not.toContain(read(`${store}/runtime/version`).trim());
    expect(Object.values(filesUnder(`${store}/runtime`)).join()).not.toContain('0.0.1\n');
  });
});

describe('uninstall', () => {
  test.each([
    ['missing', {}],
    ['empty', { '.claude/settings.json': '', '.codex/hooks.json': '\n', '.dsh/cordis.patch.yml': '' }],
    [
      'bare',
      {
        '.claude/settings.json': '{}',
        '.codex/hooks.json': '{ "hooks": { "Stop": [ ] } }',
        '.dsh/cordis.patch.yml': '[]\n',
      },
    ],
    ['only comments', { '.claude/settings.json': '// later', '.dsh/cordis.patch.yml': '# later' }],
    [
      'in use',
      {
        '.claude/settings.json': SETTINGS,
        '.codex/rules/default.rules': '# mine\n',
        '.dsh/cordis.patch.yml': '- id: a',
      },
    ],
  ])('gives back the bytes and folders of settings that were %s', (_, files) => {
    const { home, store, succeed } = makeMachine(files);
    const before = filesUnder(home);
    succeed('install', '--all');
    succeed('install', '--all');
    succeed('uninstall', '--all');
    fs.rmSync(store, { recursive: true });
    expect(filesUnder(home)).toEqual(before);
  });

  test('keeps what the user changed since the install', () => {
    const { home, succeed, read, write } = makeMachine({ '.claude/settings.json': '{}' });
    const file = `${home}/.claude/settings.json`;
    succeed('install', '--claude');
    write(file, JSON.stringify({ ...JSON.parse(read(file)), model: 'opus' }));
    succeed('uninstall', '--claude');
    expect(read(file)).toBe('{"model":"opus"}');
  });

  test('works when the store is gone', () => {
    const { home, store, succeed, read } = makeMachine({ '.claude/settings.json': SETTINGS });
    succeed('install', '--all');
    fs.rmSync(store, { recursive: true });
    succeed('uninstall');
    expect(read(`${home}/.claude/settings.json`)).toBe(SETTINGS);
    expect(Object.values(filesUnder(home)).join()).not.toContain('stalegreen');
  });

  test('a symlink, the mode and a foreign hook in our group all survive', () => {
    const { home, succeed, read, write } = makeMachine({ 'dotfiles/claude.json': '{ "model": "opus" }' });
    const [link, real] = [`${home}/.claude/settings.json`, `${home}/dotfiles/claude.json`];
    fs.symlinkSync('../dotfiles/claude.json', link);
    fs.chmodSync(real, 0o640);
    succeed('install', '--claude');
    const settings = JSON.parse(read(real));
    settings.hooks.Stop[0].hooks.push(FOREIGN);
    write(real, JSON.stringify(settings));
    succeed('install', '--claude');
    succeed('uninstall', '--claude');
    expect(JSON.parse(read(real))).toEqual(JSON.parse(SETTINGS));
    expect([fs.readlinkSync(link), fs.statSync(real).mode & 0o777]).toEqual(['../dotfiles/claude.json', 0o640]);
  });

  test('the runtime stays until its last user goes; receipts and an empty prelude stay for good', () => {
    const { store, succeed, write } = makeMachine();
    succeed('install', '--all');
    succeed('install', '--claude', '--project');
    for (const name of ['receipts/one', 'calls/one']) write(`${store}/${name}`, 'x');
    expect(succeed('uninstall', '--claude', '--dsh')).toMatch(/kept .* for Claude Code in .*project, Codex/);
    succeed('uninstall', '--codex');
    expect(fs.existsSync(`${store}/runtime/hook.sh`)).toBe(true);
    succeed('uninstall', '--project');
    expect(filesUnder(store)).toEqual({ receipts: null, 'receipts/one': 'x', runtime: null, 'runtime/prelude.sh': '' });
  });

  test('leaves the runtime to a plugin, and says how to remove that', () => {
    const { succeed } = makeMachine({ '.claude/settings.json': '{"enabledPlugins":{"stalegreen@stalegreen":true}}' });
    succeed('install', '--claude');
    expect(succeed('uninstall')).toMatch(
      /claude plugin uninstall stalegreen@stalegreen[\s\S]*kept .* the Claude Code plugin/,
    );
  });

  test('warns when hooks that came after ours lose their trust in Codex', () => {
    const { home, succeed, read, write } = makeMachine();
    succeed('install', '--codex');
    const settings = JSON.parse(read(`${home}/.codex/hooks.json`));
    settings.hooks.Stop.push({ hooks: [FOREIGN] });
    write(`${home}/.codex/hooks.json`, JSON.stringify(settings));
    expect(succeed('uninstall', '--codex')).toContain('trusted again');
  });
});

describe('--project', () => {
  test("writes at the repository's root, and names no folder of this machine", () => {
    const { root, home, project, cli, read, write } = makeMachine();
    write('src/a.js', '');
    expect(cli(['install', '--all', '--project'], { cwd: `${project}/src` }).status).toBe(0);
    for (const file of ['.claude/settings.json', '.codex/hooks.json']) {
      expect(commandsIn(`${project}/${file}`).Stop).toBeDefined();
      expect(read(file)).not.toContain(root);
      expect(fs.existsSync(`${home}/${file}`)).toBe(false);
    }
  });

  test("Codex's rule stays while either scope needs it", () => {
    const { home, succeed, sh } = makeMachine();
    succeed('install', '--codex');
    succeed('install', '--codex', '--project');
    succeed('uninstall', '--codex');
    expect(fs.readdirSync(`${home}/.codex/rules`)).toEqual(['stalegreen.rules']);
    succeed('uninstall', '--codex', '--project');
    expect([fs.readdirSync(`${home}/.codex`), sh('ls -A')]).toEqual([[], '.git\n']);
  });

  test('is refused for an agent that reads no settings from a repository', () => {
    expect(makeMachine().cli(['install', '--dsh', '--project']).stderr).toContain('Use --dsh without --project');
  });
});

describe('--advisory', () => {
  test("sets the user's policy until the last agent is uninstalled", () => {
    const config = '{\n  // mine\n  "policy": "block"\n}\n';
    const { store, succeed, read } = makeMachine({ '.stalegreen/config.json': config });
    succeed('install', '--all', '--advisory');
    succeed('uninstall', '--claude');
    expect(read(`${store}/config.json`)).toBe(config.replace('block', 'advisory'));
    succeed('uninstall', '--all');
    expect(read(`${store}/config.json`)).toBe(config);
  });

  test("with --project sets the repository's", () => {
    const { succeed, read } = makeMachine();
    succeed('install', '--claude', '--project', '--advisory');
    expect(JSON.parse(read('.stalegreen.json'))).toEqual({ policy: 'advisory' });
  });

  test("a policy of the user's own making outlasts an uninstall", () => {
    const { store, succeed, read } = makeMachine({ '.stalegreen/config.json': '{"policy":"advisory"}' });
    succeed('install', '--all', '--advisory');
    succeed('uninstall', '--all');
    expect(read(`${store}/config.json`)).toBe('{"policy":"advisory"}');
  });
});
