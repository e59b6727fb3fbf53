import type { StepOutput } from './summaries/attribute.js';
import { blame } from './summaries/blame.js';
import { countTests, failingTests, ofKind, partsOf, testSummaries } from './summaries/conclude.js';
import { settleHidden } from './summaries/hidden.js';
import { type Run, readRun } from './summaries/run.js';
import { type Check, type Counts, type Ending, type Outcome, type SettledStep, STOPPED_FROM_OUTSIDE } from './types.js';

/** How each step of a check ended. The exit status decides; the output says which step failed, and counts the tests. */
export function settleCheck(check: Check, ending: Ending): SettledStep[] {
  const run = readRun(check, ending);
  if (wasInterrupted(run)) return check.steps.map((step) => ({ ...step, outcome: 'unknown', failures: [] }));
  const decided = settleDecisive(run);
  return run.outputs.map((output) => {
    // A step behind `|| true` or a pipe had a status of its own, which nobody saw.
    const outcome = (output.step.decisive ? decided : settleHidden(run, [output])).get(output) ?? 'unknown';
    const counts = countsOf(run, output, outcome);
    const ofFailure = outcome !== 'failed' ? [] : output.own.length > 0 ? output.own : output.shared;
    const parts = partsOf(ofFailure);
    return {
      ...output.step,
      outcome,
      ...(counts && { counts }),
      failures: failingTests(ofFailure),
      ...(parts && { parts }),
    };
  });
}

function wasInterrupted({ ending, findings }: Run): boolean {
  if (ending.interrupted || STOPPED_FROM_OUTSIDE.includes(ending.status ?? 0)) return true;
  return ending.status !== 0 && ofKind(findings, 'interruption').length > 0;
}

function settleDecisive(run: Run): Map<StepOutput, Outcome> {
  const steps = run.outputs.filter(({ step }) => step.decisive);
  if (run.ending.status === undefined) return settleHidden(run, steps);
  if (run.ending.status !== 0) return blame(run, steps);
  // Passing suites log errors, retry, and test other runners: only the very last summary can overrule a zero.
  const isOverruled = ({ own }: StepOutput): boolean => ofKind(own, 'summary').at(-1)?.failed === true;
  return new Map(steps.map((output) => [output, isOverruled(output) ? 'failed' : 'passed']));
}

function countsOf(run: Run, { step, own, shared }: StepOutput, outcome: Outcome): Counts | undefined {
  if (testSummaries(shared).length > 0) return undefined;
  // Failures in a run that passed were retried, or were not its own. Either way the sum is not its tests.
  if (outcome === 'passed' && testSummaries(own).some((summary) => summary.failed)) return undefined;
  return countTests(own, run.isWhole && step.decisive);
}
