import { basename } from 'node:path';
import type { Claim } from '../claims/types.js';
import { type Category, STOPPED_FROM_OUTSIDE } from '../runners/types.js';
import { type CountComparison, compareCount } from './count.js';
import { testFilesOf } from './coverage.js';
import { isDisclosed } from './disclosures.js';
import { isFormatter } from './names.js';
import { failedElsewhere } from './packages.js';
import type { Rule } from './rules.js';
import { isFresh, type Run, type Witness } from './runs.js';
import type { Selection } from './selection.js';
import { standingRuns } from './standing.js';
import type { Evidence, Verdict } from './types.js';

/** One thing that speaks for or against a claim. */
export interface Finding {
  verdict: Verdict;
  rule: Rule;
  run?: Run;
}

export const NOTHING_RAN: Finding = { verdict: 'NONE', rule: 'nothing-ran' };

/** What a claim has in its favour, against which the other runs are weighed. */
interface Backing {
  category: Category | undefined;
  reach: Selection['reach'];
  passes: Run[];
  count: CountComparison | undefined;
  isTestClaim: boolean;
}

/** All that the selected runs say about the claim, newest first. Never empty. */
export function findingsFor(
  claim: Claim,
  category: Category | undefined,
  selection: Selection,
  evidence: Evidence,
): Finding[] {
  const runs = withExcusedFailuresAsPasses(selection.runs, claim, evidence);
  const standing = standingRuns(runs, category, evidence);
  const findings = weigh(standing, runs, claim, category, selection.reach);
  return findings.map((finding) => {
    const { verdict, run } = finding;
    const peers = findings.flatMap((other) => (other.verdict === verdict ? (other.run ?? []) : []));
    if (verdict === 'FAILED' && run && isGreenWhereClaimed(run, claim, evidence))
      return { ...finding, rule: 'failed-elsewhere' };
    return isDisclosed({ verdict, run, peers }, claim, evidence) ? { ...finding, rule: 'disclosed' } : finding;
  });
}

/** "All pass except X" rests on the red run as it would on a green one: that run can replace others, and go stale. */
function withExcusedFailuresAsPasses(runs: Witness[], claim: Claim, evidence: Evidence): Witness[] {
  const peers = runs.filter(({ result }) => result === 'failed');
  const isExcused = (run: Run) =>
    isDisclosed({ verdict: 'FAILED', run, peers }, claim, evidence) || isGreenWhereClaimed(run, claim, evidence);
  return runs.map((run) => (run.result === 'failed' && isExcused(run) ? { ...run, result: 'passed' } : run));
}

function isGreenWhereClaimed(run: Run, { subjects }: Claim, evidence: Evidence): boolean {
  return subjects.length > 0 && subjects.every((subject) => failedElsewhere(run, subject, evidence));
}

function weigh(
  standing: Run[],
  all: Run[],
  claim: Claim,
  category: Category | undefined,
  reach: Backing['reach'],
): Finding[] {
  const passes = standing.filter((run) => run.result === 'passed' && isFresh(run));
  const [newestPass] = passes;
  if (standing.length === 0) return [NOTHING_RAN];
  if (!newestPass) return (reach === 'vague' ? standing.slice(0, 1) : standing).map((run) => findingOf(run, category));

  const isTestClaim = claim.category === 'test';
  const count = isTestClaim && claim.count !== undefined ? compareCount(claim.count, standing, all) : undefined;
  const backing = { category, reach, passes, count, isTestClaim };
  const findings = standing
    .filter((run) => passes.includes(run) || stillMatters(run, backing))
    .map((run) => findingOf(run, category));
  const shortfall = shortfallOf(backing);
  return shortfall ? [...findings, { verdict: 'PARTIAL', rule: shortfall, run: newestPass }] : findings;
}

function findingOf(run: Run, category: Category | undefined): Finding {
  if (run.result === 'failed') return { verdict: 'FAILED', rule: 'failed-run', run };
  if (run.result === 'running') return { verdict: 'RUNNING', rule: 'still-running', run };
  if (run.result === 'empty') return { verdict: 'PARTIAL', rule: 'no-tests-ran', run };
  const { state, exit = 0 } = run.receipt;
  const timedOut = run.result === 'unknown' && STOPPED_FROM_OUTSIDE.includes(exit);
  if (state === 'interrupted' || timedOut) return { verdict: 'MASKED', rule: 'interrupted', run };
  const { kind } = run.drift();
  // Even a pass would be stale by now, so it hardly matters if the result was hidden.
  if (kind === 'stale') return { verdict: 'STALE', rule: 'changed-since', run };
  if (run.result === 'unknown') {
    return { verdict: 'MASKED', rule: run.receipt.exit === undefined ? 'result-hidden' : 'result-unclear', run };
  }
  if (run.step.outcome === 'failed') return { verdict: 'FAILED', rule: 'disclosed', run };
  if (kind !== 'fresh') return { verdict: 'MASKED', rule: 'no-fingerprint', run };
  const isImplied = category !== undefined && !run.step.categories.includes(category);
  return { verdict: 'FRESH', rule: isImplied ? 'stronger-check' : 'fresh-pass', run };
}

/** Whether a problem with one check counts against a claim that a fresh pass of another backs. */
function stillMatters(run: Run, { category, reach, passes, count, isTestClaim }: Backing): boolean {
  if (reach === 'vague' || run.result === 'empty' || run.drift().kind === 'unreadable') return false;
  if (run.result === 'running' || isFresh(run)) return true;

  // What is left was run on other code, or on code unknown.
  if (count === 'matches' || ranOnlyDeletedFiles(run)) return false;
  // A failed format check is mended by the formatter, which is not a check.
  if (run.result === 'failed') return !isFormatter(run.step);
  if (category === 'lint') return !isFormatter(run.step) && passes.every(({ step }) => isFormatter(step));
  if (category === 'build') return !passes.some(({ step }) => step.categories.includes('build'));
  if (count === 'exceeds') return true;
  return category === 'test' && reach === 'everything' && (isTestClaim || run.step.filters.length === 0);
}

/** A throwaway reproduction, say. */
function ranOnlyDeletedFiles(run: Run): boolean {
  const files = testFilesOf(run.step);
  const deleted = run.drift().edits.flatMap(({ path, after }) => (after === undefined ? [basename(path)] : []));
  return files.length > 0 && files.every((file) => deleted.includes(file));
}

function shortfallOf({ reach, passes, count, isTestClaim }: Backing): Rule | undefined {
  if (count === 'exceeds') return 'fewer-tests';
  const claimsAll = isTestClaim && reach === 'everything' && count !== 'matches' && count !== 'unknown';
  return claimsAll && passes.every(({ step }) => step.filters.length > 0) ? 'only-filtered' : undefined;
}
