import { loadConfig } from '../config/load.js';
import type { Config } from '../config/types.js';
import { receiptNote } from '../receipts/describe.js';
import { attempt } from '../receipts/faults.js';
import { readText } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import type { ObservedRun } from '../receipts/observe.js';
import { collectSpools, spoolFolders } from '../receipts/spool.js';
import { indexedIds, inOrder, readReceipts, saveRun } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { findWorkTree } from '../tree/index.js';
import { callTag, closeCall, type PendingCall, readCall, saveCall } from './calls.js';
import { observedRuns, type Report, toRun } from './observed.js';
import { joinReplies } from './replies.js';
import type { CallEnding, Caller, Reply, ShellCall } from './types.js';
import { reportWeakening } from './weakening.js';

/** A call's runs are among the conversation's latest. */
const RECENT_RUNS = 64;
/** Of a loop's many runs, the agent hears of the last ones. */
const MOST_NOTES = 12;

/** After a shell call: files its runs, and says what they came to. `ending` is asked for only if it matters. */
export function collectCall(caller: Caller, reported: ShellCall, ending: () => CallEnding): Reply {
  const { home } = caller;
  const armed = readCall(caller, reported.id);
  if (!armed) return {};
  // Another hook may have rewritten the command since.
  const call = { ...armed, command: reported.command };
  const recent = recentRuns(caller);
  const recorded = runsOf(caller, call, recent);
  const report = recorded.length > 0 && call.isShimmed ? undefined : ending();
  if (report === 'background' || recorded.some(({ state }) => state === 'running')) {
    saveCall(caller, { ...call, inBackground: true });
    return {};
  }
  if (!closeCall(caller, call.id)) return {};

  const { config } = loadConfig(home, call.cwd);
  const runs = [...recorded, ...(report ? fileObserved(caller, call, report, recent, config) : [])];
  const notes = runs.slice(-MOST_NOTES).map((receipt) => {
    const output = readText(layout.log(home, receipt.id)) ?? '';
    return { toAgent: receiptNote(home, receipt, output, config.tailLines) };
  });
  const weakening = attempt(home, 'weakening', () => reportWeakening(caller, runs));
  return joinReplies([...notes, { toAgent: weakening, toPerson: weakening }]);
}

/** Moves spooled runs to the store. Returns those that are not in it, such as the running. */
export function collectRuns({ home, cwd, project, temporaryFolders }: Caller): Receipt[] {
  const workTrees = new Set([findWorkTree(cwd, project), findWorkTree(project)]);
  const spools = [...workTrees].flatMap((workTree) => spoolFolders(home, workTree, temporaryFolders));
  return collectSpools(home, [...new Set(spools)]);
}

export function recentRuns(caller: Caller): Receipt[] {
  const unstored = collectRuns(caller).filter(({ session }) => session === caller.session);
  const stored = readReceipts(caller.home, indexedIds(caller.home, ['session', caller.session], RECENT_RUNS));
  return inOrder([...unstored, ...stored]);
}

export function runsOf(caller: Caller, call: PendingCall, recent: Receipt[]): Receipt[] {
  const tag = callTag(caller, call.id);
  return recent.filter(({ calls, startedAt }) => calls.includes(tag) && startedAt >= call.armedAt);
}

/** Stores the checks of a call that the recorder did not see. */
export function fileObserved(
  caller: Caller,
  call: PendingCall,
  report: Report,
  recent: Receipt[],
  config: Config,
): Receipt[] {
  const recorded = runsOf(caller, call, recent);
  const recorderWorks = recent.some(({ source }) => source === 'recorded');
  const isMissing = ({ located, steps }: ObservedRun): boolean => {
    if (located.nested) return true;
    if (recorded.some((run) => run.steps[0]?.runner === steps[0]?.runner)) return false;
    // Where the recorder works, a conditional check that it never saw was skipped.
    return !(
      recorderWorks &&
      call.isShimmed &&
      !located.certain &&
      steps.every(({ outcome }) => outcome === 'unknown')
    );
  };
  const runs = observedRuns(call, report, config)
    .filter(isMissing)
    .map((observed) => toRun(caller, call, observed, report));
  for (const run of runs) saveRun(caller.home, run, report.output.slice(-config.maxLogBytes));
  return runs.map(({ receipt }) => receipt);
}
