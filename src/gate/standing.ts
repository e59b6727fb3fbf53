import type { Category } from '../runners/types.js';
import { covers, mayOverlap } from './coverage.js';
import { isFresh, type Witness } from './runs.js';
import type { Evidence } from './types.js';

/** Older runs of a check count only if their fingerprint is the present one: each other would cost a diff. */
const RUNS_COMPARED_PER_CHECK = 3;

/** The runs that no other has replaced, newest first. */
export function standingRuns(witnesses: Witness[], category: Category | undefined, evidence: Evidence): Witness[] {
  let standing: Witness[] = [];
  for (const run of worthComparing(witnesses, evidence)) {
    const speaksFor = (one: Witness, other: Witness) => one.order !== other.order && replaces(one, other, category);
    const later = standing.filter((other) => speaksFor(other, run));
    if (later.some(isConclusive)) continue;
    if ((later.length > 0 || run.passOnly) && !isConclusive(run)) continue;
    // After a try on other code and a return to this, the earlier result is the one that holds.
    standing = standing.filter((other) => !(speaksFor(run, other) && !isConclusive(other) && isConclusive(run)));
    standing.push(run);
  }
  return standing;
}

/** Its result is known, and is for the present tree. */
function isConclusive(run: Witness): boolean {
  return run.result !== 'running' && run.result !== 'unknown' && isFresh(run);
}

function replaces(one: Witness, other: Witness, category: Category | undefined): boolean {
  if (leavesOutTests(one, other)) return false;
  if (one.check === other.check) return true;
  if (one.result !== 'passed') return false;
  return covers(one, other, category) || isRetryAfterFix(one, other);
}

/** Green on the very code that was red, by running fewer tests: `--ignore`, `-m "not slow"`, another config file. */
function leavesOutTests(green: Witness, red: Witness): boolean {
  const [fewer, more] = [green.step.counts, red.step.counts];
  if (!fewer || !more || green.result !== 'passed' || red.result !== 'failed') return false;
  if (green.receipt.command === red.receipt.command) return false;
  // Had a flaky test or a missing service been the cause, more tests would pass now.
  return more.failed > 0 && fewer.passed <= more.passed && isFresh(green) && isFresh(red);
}

/** A filtered run went red, the code changed, and what may be the same tests passed under another filter. */
function isRetryAfterFix(passed: Witness, earlier: Witness): boolean {
  if (passed.order < earlier.order || earlier.result === 'passed' || earlier.step.filters.length === 0) return false;
  return mayOverlap(passed.step, earlier.step) && !isFresh(earlier);
}

function worthComparing(witnesses: Witness[], evidence: Evidence): Witness[] {
  const seen = new Map<string, number>();
  return witnesses.toReversed().filter(({ check, passOnly, receipt }) => {
    const key = `${passOnly} ${check}`;
    const newer = seen.get(key) ?? 0;
    seen.set(key, newer + 1);
    if (newer < (passOnly ? 1 : RUNS_COMPARED_PER_CHECK)) return true;
    return receipt.after !== undefined && receipt.after === evidence.presentFingerprint(receipt.workTree);
  });
}
