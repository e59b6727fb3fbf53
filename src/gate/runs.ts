import type { Receipt } from '../receipts/types.js';
import type { Category, SettledStep } from '../runners/types.js';
import { checkKey } from './checks.js';
import type { Drift, EditFinder } from './freshness.js';
import { isWithin } from './paths.js';
import type { Evidence } from './types.js';

const SHARED_PASS_LIFETIME = 24 * 60 * 60 * 1000;

/** `empty`: a test runner succeeded without running a test. */
export type Result = 'passed' | 'empty' | 'failed' | 'unknown' | 'running';

/** One step of one receipt: the unit that the gate weighs. */
export interface Run {
  receipt: Receipt;
  step: SettledStep;
  /** Its receipt's position in time. */
  order: number;
  check: string;
  result: Result;
  /** Costly on the first call. */
  drift(): Drift;
  isBaseline(): boolean;
}

/** A run as it bears on one claim. */
export interface Witness extends Run {
  /** It can back the claim but never count against it: another's run, or one of a stronger check. */
  passOnly: boolean;
}

export function listRuns(evidence: Evidence, edits: EditFinder): Run[] {
  return evidence.receipts.flatMap((receipt, order) =>
    receipt.steps
      .filter((step) => step.outcome !== 'not-run')
      .map((step) => {
        let drift: Drift | undefined;
        return {
          receipt,
          step,
          order,
          check: checkKey(receipt, step),
          result: resultOf(receipt, step),
          drift: () => (drift ??= edits.driftOf(receipt, [step])),
          isBaseline: () => edits.isBaseline(receipt.workTree),
        };
      }),
  );
}

/** The runs that speak to a category or, without one, the tasks of unknown kind. Oldest first. */
export function witnessesFor(category: Category | undefined, runs: Run[], evidence: Evidence): Witness[] {
  const isDirect = ({ step }: Run) => (category ? step.categories.includes(category) : step.categories.length === 0);
  const relevant = runs.filter((run) => isDirect(run) || (category && run.step.implies.includes(category)));
  const accountable = accountableRuns(relevant, evidence);
  const isShared = ({ receipt }: Run) =>
    receipt.workTree === evidence.workTree &&
    evidence.now - (receipt.endedAt ?? receipt.startedAt) <= SHARED_PASS_LIFETIME;

  // With no build to go by, a red `cargo check` says that the code does not compile.
  const hasDirectRun = [...accountable].some(isDirect);
  const refutes = (run: Run) =>
    !hasDirectRun && run.result === 'failed' && run.step.categories.includes('typecheck') && isFresh(run);

  return relevant.flatMap((run): Witness[] => {
    if (accountable.has(run) && (isDirect(run) || refutes(run))) return [{ ...run, passOnly: false }];
    const mayBack = accountable.has(run) || isShared(run);
    return mayBack && run.result === 'passed' ? [{ ...run, passOnly: true }] : [];
  });
}

export function isFresh(run: Run): boolean {
  return run.drift().kind === 'fresh';
}

/** The conversation's runs that the claim answers for: those of the nearest circle that has any. */
function accountableRuns(runs: Run[], evidence: Evidence): Set<Run> {
  const isSameAgent = ({ receipt }: Run) => receipt.subagent === evidence.subagent;
  const isHere = (run: Run) =>
    run.receipt.workTree === evidence.workTree ||
    (isSameAgent(run) && isWithin(evidence.workTree, run.receipt.workTree));
  const isParents = ({ receipt }: Run) => receipt.subagent === undefined && receipt.state !== 'running';
  const circles: ((run: Run) => boolean)[] =
    evidence.subagent === undefined
      ? [isHere, isSameAgent, () => true]
      : [(run) => isSameAgent(run) && isHere(run), isSameAgent, (run) => isParents(run) && isHere(run)];

  const own = runs.filter((run) => evidence.isOwn(run.receipt));
  const nearest = circles.find((circle) => own.some(circle));
  return new Set(nearest ? own.filter((run) => nearest(run) && !run.isBaseline()) : []);
}

function resultOf(receipt: Receipt, { outcome, counts, categories }: SettledStep): Result {
  if (receipt.state === 'running') return 'running';
  if (outcome === 'failed') return 'failed';
  if (outcome !== 'passed') return 'unknown';
  const isOnlyTests = categories.length === 1 && categories[0] === 'test';
  return isOnlyTests && counts?.passed === 0 ? 'empty' : 'passed';
}
