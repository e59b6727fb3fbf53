import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { makeSandbox } from './sandbox.js';

/** The tools that hooks, recorders and the installer may call. A PATH of only these hides the agents of whoever runs the tests. */
const TOOLS = 'sh bash git cat env head ls mkdir mkfifo mv rm sed tail touch'.split(' ');

/** A sandbox whose home has a folder for each of `agents`, and `homeFiles` in it. */
export function makeMachine(homeFiles = {}, { agents = ['claude', 'codex', 'dsh'], ...options } = {}) {
  const sandbox = makeSandbox(options);
  for (const agent of agents) fs.mkdirSync(path.join(sandbox.home, `.${agent}`));
  for (const [name, content] of Object.entries(homeFiles)) sandbox.write(path.join(sandbox.home, name), content);

  const tools = path.join(sandbox.root, 'tools');
  fs.mkdirSync(tools);
  for (const tool of TOOLS) {
    const program = sandbox.env.PATH.split(':')
      .map((folder) => path.join(folder, tool))
      .find(fs.existsSync);
    if (program) fs.symlinkSync(program, path.join(tools, tool));
  }
  sandbox.env.PATH = tools;

  /** Runs the CLI, which must succeed, and returns its output. */
  const succeed = (...args) => {
    const { status, stdout, stderr } = sandbox.cli(args);
    expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });
    return stdout;
  };
  return { ...sandbox, tools, succeed };
}

/** Every path below `folder` with its text, or `null` for a folder. */
export function filesUnder(folder) {
  const contentOf = (file) => (fs.statSync(file).isDirectory() ? null : fs.readFileSync(file, 'latin1'));
  const names = fs.readdirSync(folder, { recursive: true });
  return Object.fromEntries(names.map((name) => [name, contentOf(path.join(folder, name))]));
}

/** The first command of each event's last group in a hooks file. */
export function commandsIn(file) {
  const { hooks } = JSON.parse(fs.readFileSync(file, 'utf8'));
  return Object.fromEntries(Object.entries(hooks).map(([event, groups]) => [event, groups.at(-1).hooks[0].command]));
}
