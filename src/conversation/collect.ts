import { loadConfig } from '../config/load.js';
import { attemptAsync } from '../receipts/faults.js';
import { readText } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { receiptNote } from '../receipts/note.js';
import { turnsGreen } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { closeCall, readCall, saveCall } from './calls.js';
import { joinReplies } from './replies.js';
import { recentRuns, runsOf } from './runs.js';
import type { CallEnding, Caller, Reply, ShellCall } from './types.js';

/** Of a loop's many runs, the agent hears of the last ones. */
const MOST_NOTES = 12;

/** After a shell call: files its runs, and says what they came to. `ending` is asked for only if it matters. */
export async function collectCall(caller: Caller, reported: ShellCall, ending: () => CallEnding): Promise<Reply> {
  const { home } = caller;
  const armed = readCall(caller, reported.id);
  if (!armed) return {};
  // Another hook may have rewritten the command since.
  const call = { ...armed, command: reported.command };
  const recent = recentRuns(caller);
  const recorded = runsOf(caller, call, recent);
  const report = recorded.length >= call.checks && call.isShimmed ? undefined : ending();
  if (report === 'background' || recorded.some(({ state }) => state === 'running')) {
    saveCall(caller, { ...call, inBackground: true });
    return {};
  }
  if (!closeCall(caller, call.id)) return {};

  const { config } = loadConfig(home, call.cwd);
  const observed = report ? (await import('./observed.js')).fileObserved(caller, call, report, recent, config) : [];
  const runs = [...recorded, ...observed];
  const noteOn = async (receipt: Receipt): Promise<Reply> => ({
    toAgent: await receiptNote(home, receipt, () => readText(layout.log(home, receipt.id)) ?? '', config.tailLines),
  });
  const weakening = await weakeningIn(caller, runs);
  return joinReplies([
    ...(await Promise.all(runs.slice(-MOST_NOTES).map(noteOn))),
    { toAgent: weakening, toPerson: weakening },
  ]);
}

/** The sentence to say, if one of `runs` turned a red suite green by testing less. */
export function weakeningIn(caller: Caller, runs: Receipt[]): Promise<string | undefined> {
  return attemptAsync(caller.home, 'weakening', async () => {
    const green = runs.findLast((receipt) => turnsGreen(caller.home, receipt));
    return green && (await import('./weakening.js')).reportWeakening(caller, green);
  });
}
