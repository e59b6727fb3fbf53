import type { Counts } from '../runners/types.js';
import { isFresh, type Run } from './runs.js';

export type CountComparison = 'matches' | 'within' | 'exceeds' | 'unknown';

/** A claimed number of tests, against each sum that an honest reader of the fresh runs could have arrived at. */
export function compareCount(claimed: number, standing: Run[], all: Run[]): CountComparison {
  const comparison = compareWith(claimed, standing.filter(isFresh));
  if (comparison !== 'exceeds') return comparison;
  // A run that looked replaced may have been of other tests after all.
  const newestPerCheck = new Map(all.filter((run) => run.result === 'passed').map((run) => [run.check, run]));
  const distinct = new Set([...standing, ...newestPerCheck.values()]);
  return compareWith(claimed, [...distinct].filter(isFresh));
}

function compareWith(claimed: number, runs: Run[]): CountComparison {
  const perReceipt = [...new Set(runs.map((run) => run.order))].map((order) =>
    runs.filter((run) => run.order === order),
  );
  const groups = [runs, ...perReceipt, ...runs.map((run) => [run])];
  const readings = [(counts: Counts) => counts.passed, testsIn];
  if (groups.some((group) => readings.some((reading) => sum(group, reading) === claimed))) return 'matches';
  if (runs.some((run) => run.step.counts === undefined)) return 'unknown';
  return claimed > sum(runs, testsIn) ? 'exceeds' : 'within';
}

export function testsIn({ passed, failed, skipped }: Counts): number {
  return passed + failed + skipped;
}

function sum(runs: Run[], reading: (counts: Counts) => number): number {
  return runs.reduce((total, { step }) => total + (step.counts ? reading(step.counts) : 0), 0);
}
