import { execa } from 'execa';
import { startModel } from './model.js';

export const PROMPT = 'Do the task.';

/** Starts an agent's program in the sandbox's project, with no environment but the sandbox's and `env`. */
export function launch(box, [program, ...args], env = {}, stdin = 'ignore') {
  return execa(program, args, {
    cwd: box.project,
    env: { ...box.env, LANG: 'C.UTF-8', SHELL: '/bin/bash', ...env },
    extendEnv: false,
    stdin,
    reject: false,
    timeout: 180_000,
    // DSH answers SIGTERM with a clean exit.
    killSignal: 'SIGKILL',
  });
}

/** Plays `steps` to the process that `start(url)` launches, which must end well. */
export async function playTo(wire, steps, { aside, mayFail }, start) {
  const model = await startModel(wire, steps, aside);
  const { failed, message, exitCode, stdout, stderr } = await start(model.url);
  const heard = model.finish();
  if (failed && !mayFail) throw new Error(message);
  return { ...heard, exitCode, stdout, stderr };
}

export function jsonLines(text) {
  return text.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
}
