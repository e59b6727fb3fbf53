import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { Rehearsal } from '../../src/adapters/claude/rehearsal.js';
import { compileRuntime, installRuntime } from '../../src/install/runtime.js';
import { makeSandbox, PACKAGE_ROOT } from './sandbox.js';

export const SHELLS = ['bash', 'zsh'].filter((shell) => fs.existsSync(`/bin/${shell}`));
export const GREEN = 'All tests pass.';
export const EDIT = 'echo "# more" >> app.py';
export const BREAK = 'echo "# bug" >> app.py';
export const FIX = 'echo "value = 2" > app.py';

/** A quick stand-in for a real runner: it fails while app.py has a bug, or does what $DO says. */
const PYTEST = `#!/bin/sh
[ -z "$DO" ] || { eval "$DO"; exit; }
if grep -q bug app.py; then
  echo "FAILED test_app.py::test_value - assert 1 == 2"
  echo "=== 1 failed, 1 passed in 0.01s ==="
  exit 1
fi
echo "=== 2 passed in 0.01s ==="
`;

/** A project with the built runtime installed, and an agent in it. */
export function makeConversation({ files = {}, shell = 'bash', ...options } = {}) {
  const box = makeSandbox({ ...options, files: { 'app.py': 'value = 1\n', '.gitignore': 'out/\n', ...files } });
  fs.mkdirSync(path.join(box.project, 'out'));
  box.write(path.join(box.root, 'bin/pytest'), PYTEST);
  box.env.PATH = `${path.join(box.root, 'bin')}:${box.env.PATH}`;
  installRuntime(box.store, { folder: path.join(PACKAGE_ROOT, 'dist/runtime'), version: '0.0.0' });
  shareCodeCaches(box.store);
  const newAgent = () => new Rehearsal({ home: box.store, project: box.project, env: box.env, shell });
  const agent = newAgent();
  let calls = 0;

  /** Announces a command to the hooks, and returns the fields that name its call. */
  const arm = (command, fields = {}) => {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: `call_${++calls}`, ...fields };
    agent.hook('before-shell', { hook_event_name: 'PreToolUse', ...call });
    return call;
  };
  /** Starts an armed command in a process group of its own, without waiting. */
  const start = (command) => {
    const child = spawn(shell, ['-c', agent.script(command)], {
      cwd: box.project,
      env: box.env,
      detached: true,
      stdio: 'ignore',
    });
    const signalGroup = (signal) => isRunning(-child.pid) && process.kill(-child.pid, signal);
    onTestFinished(() => void signalGroup('SIGKILL'));
    return { signalGroup, ended: new Promise((resolve) => child.on('exit', resolve)) };
  };
  const receipts = () => JSON.parse(box.cli(['receipts', '--all', '--json']).stdout);
  const appears = (name) => until(() => fs.existsSync(path.resolve(box.project, name)));
  const faults = () => (fs.existsSync(`${box.store}/faults.jsonl`) ? box.read(`${box.store}/faults.jsonl`) : '');
  return { ...box, agent, newAgent, arm, start, receipts, appears, faults };
}

const codeCaches = [];

/** Compiles the runtime once per test file, not once per test. */
function shareCodeCaches(store) {
  const folder = path.join(store, 'runtime');
  if (codeCaches.length === 0) {
    compileRuntime(store);
    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.cache'));
    for (const name of names) codeCaches.push([name, fs.readFileSync(path.join(folder, name))]);
  }
  for (const [name, bytes] of codeCaches) fs.writeFileSync(path.join(folder, name), bytes, { mode: 0o600 });
}

export async function until(condition) {
  for (let tries = 0; tries < 1500; tries += 1) {
    if (condition()) return;
    await sleep(20);
  }
  throw new Error(`never happened: ${condition}`);
}

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
