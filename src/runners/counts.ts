import type { Counts, Outcome, SettledStep } from './types.js';

export function sumCounts(all: Counts[]): Counts {
  const sum = (key: keyof Counts): number => all.reduce((total, counts) => total + counts[key], 0);
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') };
}

/** The tests of all steps. Unknown if a test step ran uncounted, since the sum would be too low. */
export function totalCounts(steps: SettledStep[]): Counts | undefined {
  const isUncounted = (step: SettledStep): boolean =>
    step.categories.includes('test') && step.outcome !== 'not-run' && !step.counts;
  const known = steps.flatMap((step) => step.counts ?? []);
  return known.length === 0 || steps.some(isUncounted) ? undefined : sumCounts(known);
}

/** `1 failed, 41 passed`. */
export function describeCounts(counts: Counts): string {
  const parts = (['failed', 'passed', 'skipped'] as const).filter((key) => counts[key] > 0);
  return parts.map((key) => `${counts[key]} ${key}`).join(', ') || 'no tests ran';
}

/** A check has passed only if every step has. */
export function overallOutcome(steps: SettledStep[]): Outcome {
  const outcomes = new Set(steps.map((step) => step.outcome));
  if (outcomes.has('failed')) return 'failed';
  const [only] = outcomes;
  return only && outcomes.size === 1 ? only : 'unknown';
}
