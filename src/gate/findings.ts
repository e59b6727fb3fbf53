import type { Claim } from '../claims/types.js';
import type { Category } from '../runners/types.js';
import { type CountComparison, compareCount } from './count.js';
import { isFormatter } from './names.js';
import type { Rule } from './rules.js';
import type { Run, Witness } from './runs.js';
import type { Selection } from './selection.js';
import { standingRuns } from './standing.js';
import type { Evidence, Verdict } from './types.js';

/** One thing that speaks for or against a claim. */
export interface Finding {
  verdict: Verdict;
  rule: Rule;
  run?: Run;
}

/** All that the selected runs say about the claim, newest first. Never empty. */
export function findingsFor(
  claim: Claim,
  category: Category | undefined,
  selection: Selection,
  evidence: Evidence,
): Finding[] {
  const standing = standingRuns(selection.runs, category, evidence);
  const findings = standing.map((run) => findingOf(run, category));
  const passes = standing.filter((_run, index) => findings[index]?.verdict === 'FRESH');
  const [newestPass] = passes;
  if (!newestPass) {
    if (findings.length === 0) return [{ verdict: 'NONE', rule: 'nothing-ran' }];
    return selection.reach === 'vague' ? findings.slice(0, 1) : findings;
  }

  const isTestClaim = claim.category === 'test';
  const count =
    isTestClaim && claim.count !== undefined ? compareCount(claim.count, standing, selection.runs) : undefined;
  const context = { category, reach: selection.reach, passes, count, isTestClaim };
  const remaining = findings.filter((finding) => finding.verdict === 'FRESH' || stillMatters(finding, context));

  if (count === 'exceeds') return [...remaining, { verdict: 'PARTIAL', rule: 'fewer-tests', run: newestPass }];
  const claimsAll = isTestClaim && selection.reach === 'everything' && count !== 'matches' && count !== 'unknown';
  if (claimsAll && passes.every(({ step }) => step.filters.length > 0)) {
    return [...remaining, { verdict: 'PARTIAL', rule: 'only-filtered', run: newestPass }];
  }
  return remaining;
}

function findingOf(run: Witness, category: Category | undefined): Finding {
  if (run.result === 'failed') return { verdict: 'FAILED', rule: 'failed-run', run };
  if (run.result === 'running') return { verdict: 'RUNNING', rule: 'still-running', run };
  if (run.result === 'empty') return { verdict: 'PARTIAL', rule: 'no-tests-ran', run };
  if (run.result === 'unknown') {
    return { verdict: 'MASKED', rule: run.receipt.state === 'interrupted' ? 'interrupted' : 'result-hidden', run };
  }
  const { kind } = run.drift();
  if (kind === 'stale') return { verdict: 'STALE', rule: 'changed-since', run };
  if (kind !== 'fresh') return { verdict: 'MASKED', rule: 'no-fingerprint', run };
  const isImplied = category !== undefined && !run.step.categories.includes(category);
  return { verdict: 'FRESH', rule: isImplied ? 'stronger-check' : 'fresh-pass', run };
}

interface Backing {
  category: Category | undefined;
  reach: Selection['reach'];
  passes: Run[];
  count: CountComparison | undefined;
  isTestClaim: boolean;
}

/** Whether a problem with one check counts against a claim that a fresh pass of another backs. */
function stillMatters({ run, rule }: Finding, { category, reach, passes, count, isTestClaim }: Backing): boolean {
  if (!run || reach === 'vague' || rule === 'no-tests-ran') return false;
  const { kind } = run.drift();
  if (kind === 'unreadable') return false;
  if (run.result === 'running' || kind === 'fresh') return true;

  // What is left was run on other code, or on code unknown.
  if (count === 'matches') return false;
  // A failed format check is mended by the formatter, which is not a check.
  if (run.result === 'failed') return !isFormatter(run.step);
  if (category === 'lint') return !isFormatter(run.step) && passes.every(({ step }) => isFormatter(step));
  if (count === 'exceeds') return true;
  return category === 'test' && reach === 'everything' && (isTestClaim || run.step.filters.length === 0);
}
