// The program behind each shim: `node record.cjs <program> <arguments>`, with its plan in the environment.
import { statSync, writeSync } from 'node:fs';
import { attemptAsync } from '../receipts/faults.js';
import { appendLine, modifiedAt, touch } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { receiptNote } from '../receipts/note.js';
import { turnsGreen } from '../receipts/store.js';
import type { Check } from '../runners/types.js';
import { stillHold } from './grounds.js';
import { exitLike, type Invocation, launch } from './launch.js';
import type { RecordingPlan } from './plan.js';
import { type Recording, record } from './record.js';

const PREFIX = '__stalegreen_';

async function main(): Promise<never> {
  const plan = JSON.parse(process.env[`${PREFIX}plan`] ?? '') as RecordingPlan;
  const calls = wordsOf('calls');
  const argv = process.argv.slice(2);
  const invocation: Invocation = {
    argv,
    env: runnerEnvironment(argv[0] ?? ''),
    descriptors: wordsOf('fds').map(Number),
  };
  const check = await attemptAsync(plan.home, 'recorder', () => checkOf(invocation, plan));
  const { exit, recording } = check
    ? await record({ check, invocation, plan, calls, captureTerminal: false })
    : { exit: await launch(invocation), recording: undefined };
  // The shell would have said why a program that it found could not start.
  if (exit.error) writeSync(2, `${exit.error.message}\n`);
  const [tag, ...twins] = calls;
  if (recording?.isStored && plan.leavesNote && tag && twins.length === 0)
    await attemptAsync(plan.home, 'recorder', () => leaveNote(plan, tag, recording));
  return exitLike(exit);
}

/** The real arguments decide. Where they are what the hook has read already, the parser need not be loaded again. */
async function checkOf({ argv, env }: Invocation, { expected, config }: RecordingPlan): Promise<Check | undefined> {
  const cwd = process.cwd();
  const known = expected?.calls.filter((call) => call.cwd === cwd && call.argv.join('\0') === argv.join('\0'));
  // Two calls with the same words can differ in their variables.
  if (expected && known?.length === 1 && stillHold(expected.grounds)) return known[0]?.check;
  return (await import('../runners/classify.js')).classify(argv, { cwd, config, env });
}

/** Lets the hook after the call answer without starting Node, unless a red suite has turned green. */
async function leaveNote(plan: RecordingPlan, tag: string, { receipt, output }: Recording): Promise<void> {
  const { home, caller, config } = plan;
  const stem = layout.call(home, caller.session ?? '', tag.replace(/@.*/, ''));
  if (!modifiedAt(`${stem}.json`)) return;
  if (turnsGreen(home, receipt)) touch(`${stem}.review`);
  const asJsonText = JSON.stringify(await receiptNote(home, receipt, () => output, config.tailLines)).slice(1, -1);
  appendLine(`${stem}.note`, asJsonText);
}

/** Undoes the prelude, which hid Node's own variables from this process as `+value`, or as '' when unset. */
function runnerEnvironment(program: string): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const [key, value] of Object.entries(env)) {
    if (!key.startsWith(PREFIX)) continue;
    delete env[key];
    if (key.startsWith(`${PREFIX}NODE_`)) env[key.slice(PREFIX.length)] = value ? value.slice(1) : undefined;
  }
  // Shells set `_` to the path of the program that they start.
  const candidates = program.includes('/') ? [] : (env.PATH ?? '').split(':').map((folder) => `${folder}/${program}`);
  return { ...env, _: candidates.find(isExecutable) ?? program };
}

function isExecutable(path: string): boolean {
  try {
    return ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o111) !== 0;
  } catch {
    return false;
  }
}

function wordsOf(name: string): string[] {
  return (process.env[`${PREFIX}${name}`] ?? '').split(' ').filter(Boolean);
}

void main();
