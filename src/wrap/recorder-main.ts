// The program behind each shim: `node record.cjs <program> <arguments>`, with its plan in the environment.
import { attemptAsync } from '../receipts/faults.js';
import { appendLine, modifiedAt, touch } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { receiptNote } from '../receipts/note.js';
import { turnsGreen } from '../receipts/store.js';
import type { Check } from '../runners/types.js';
import { stillHold } from './grounds.js';
import { exitLike, type Invocation, launch } from './launch.js';
import type { RecordingPlan } from './plan.js';
import { findProgram, isBareScript, throughShell } from './program.js';
import { type Recording, record } from './record.js';

const PREFIX = '__stalegreen_';
const HIDDEN = `${PREFIX}hidden_`;

async function main(): Promise<never> {
  const plan = JSON.parse(process.env[`${PREFIX}plan`] ?? '') as RecordingPlan;
  const calls = wordsOf('calls');
  const argv = process.argv.slice(2);
  const env = runnerEnvironment();
  const file = findProgram(argv[0] ?? '', env);
  // Shells set `_` to the path of the program that they start.
  const direct: Invocation = { argv, env: { ...env, _: file }, descriptors: wordsOf('descriptors').map(Number) };
  const byShell = throughShell(direct, process.env[`${PREFIX}shell`] || 'sh');
  const invocation = isBareScript(file) ? byShell : direct;
  const check = await attemptAsync(plan.home, 'recorder', () => checkOf(direct, plan));
  const { exit, recording } = check
    ? await record({ check, invocation, plan, calls, captureTerminal: false })
    : { exit: await launch(invocation), recording: undefined };
  // The shell knows how to say why a program that it found cannot start.
  const ending = exit.error ? await launch(byShell) : exit;
  const [tag, ...twins] = calls;
  const seesAll = new Set(wordsOf('names')).size === plan.shimsForNote;
  if (recording?.isStored && seesAll && tag && twins.length === 0)
    await attemptAsync(plan.home, 'recorder', () => leaveNote(plan, tag, recording));
  return exitLike(ending);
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

/** Undoes the prelude. A hidden variable that is absent here was never exported. */
function runnerEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const [key, value] of Object.entries(env)) {
    if (key.startsWith(PREFIX)) delete env[key];
    if (key.startsWith(HIDDEN) && key.slice(HIDDEN.length) in env) env[key.slice(HIDDEN.length)] = value;
  }
  return env;
}

function wordsOf(name: string): string[] {
  return (process.env[`${PREFIX}${name}`] ?? '').split(' ').filter(Boolean);
}

void main();
