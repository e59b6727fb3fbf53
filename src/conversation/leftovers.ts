import type { Config } from '../config/types.js';
import type { Receipt } from '../receipts/types.js';
import { closeCall, type PendingCall } from './calls.js';
import { weakeningIn } from './collect.js';
import { awaitedRuns, fileObserved, NO_REPORT } from './observed.js';
import { recentRuns, runsOf } from './runs.js';
import type { Caller, TurnEnd } from './types.js';

interface Leftovers {
  /** Checks that go on, though no recorder has reported them. */
  awaited: Receipt[];
  weakening?: string;
}

/** Closes the calls that got no final report: the refused, and those that went to the background. */
export async function settleCalls(
  caller: Caller,
  calls: PendingCall[],
  end: TurnEnd,
  config: Config,
): Promise<Leftovers> {
  const recent = recentRuns(caller);
  const awaited: Receipt[] = [];
  const finished: Receipt[] = [];
  for (const call of calls) {
    const runs = runsOf(caller, call, recent);
    if (runs.some(({ state }) => state === 'running')) continue;
    if (end.runningCommands.includes(call.command)) {
      awaited.push(...awaitedRuns(caller, call, runs.length, config));
    } else if (closeCall(caller, call.id)) {
      finished.push(...runs);
      if (call.inBackground) fileObserved(caller, call, NO_REPORT, recent, config);
    }
  }
  return { awaited, weakening: await weakeningIn(caller, finished) };
}
