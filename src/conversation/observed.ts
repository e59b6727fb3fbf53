import type { Config } from '../config/types.js';
import { modifiedAt } from '../receipts/files.js';
import { makeReceipt, newReceiptId, sinksWithin } from '../receipts/format.js';
import { layout } from '../receipts/layout.js';
import { type ObservedRun, observeCall } from '../receipts/observe.js';
import { type Run, saveRun } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import type { Ending } from '../runners/types.js';
import { findWorkTree } from '../tree/git-layout.js';
import type { Snapshot } from '../tree/types.js';
import { callTag, type PendingCall } from './calls.js';
import { runsOf } from './runs.js';
import { snapshotOf } from './snapshot.js';
import type { Caller } from './types.js';

export type Report = Omit<Ending, 'trustOutput'>;

/** What is known of a call whose end nobody reported. */
export const NO_REPORT: Report = { interrupted: false, output: '' };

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

/** Stand-ins, never stored, for the checks of a call that goes on but that no recorder has reported. */
export function awaitedRuns(caller: Caller, call: PendingCall, recorded: number, config: Config): Receipt[] {
  return (
    observedRuns(call, NO_REPORT, config)
      .slice(recorded)
      .map((observed) => toRun(caller, call, observed, NO_REPORT).receipt)
      // Named for the call, so that the loop guard knows them again at the next stop.
      .map((receipt) => ({ ...receipt, id: `call ${call.id}`, state: 'running', endedAt: undefined }))
  );
}

function observedRuns(call: PendingCall, report: Report, config: Config): ObservedRun[] {
  return observeCall(
    { ...report, trustOutput: false, command: call.command, cwd: call.cwd },
    { config, env: process.env },
  );
}

/** A receipt for a check that ran without the recorder. */
function toRun(caller: Caller, call: PendingCall, observed: ObservedRun, report: Report): Run {
  const { home, agent, session, subagent } = caller;
  const { located, steps, exit } = observed;
  const workTree = findWorkTree(located.directory, caller.project);
  const overlapped = (modifiedAt(layout.activity(home, session)) ?? 0) > call.armedAt;
  const atStart = call.before?.workTree === workTree ? call.before.snapshot : undefined;
  const atEnd = report === NO_REPORT ? undefined : snapshotOf(home, workTree);
  const [before, after] = statesAround(observed, atStart, atStart || !overlapped ? atEnd : undefined);
  const receipt = makeReceipt(newReceiptId(home), {
    agent,
    session,
    subagent,
    workTree,
    directory: located.directory,
    command: located.check.command,
    source: 'observed',
    calls: [callTag(caller, call.id)],
    state: report.interrupted ? 'interrupted' : 'finished',
    startedAt: call.armedAt,
    endedAt: Date.now(),
    exit,
    steps,
    before: before?.fingerprint,
    after: after?.fingerprint,
    overlapped,
    sinks: sinksWithin(workTree, call.sinks),
  });
  return { receipt, snapshots: [before, after].filter((snapshot) => snapshot !== undefined) };
}

/** The tree is seen only around the whole line. A side is the check's if no edit lies between the two. */
function statesAround(run: ObservedRun, atStart?: Snapshot, atEnd?: Snapshot): (Snapshot | undefined)[] {
  if (run.located.betweenEdits) return [];
  if (atStart && atStart.fingerprint === atEnd?.fingerprint) return [atStart, atEnd];
  const before = run.editsBefore ? undefined : atStart;
  const after = run.editsAfter ? undefined : atEnd;
  return [before ?? after, after ?? before];
}
