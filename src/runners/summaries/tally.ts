import type { Counts } from '../types.js';
import type { Match } from './lines.js';
import type { Rule, Tally } from './types.js';

const FIELDS = ['passed', 'failed', 'skipped', 'total', 'broken'] as const;

/** What runners call each number. A phrase goes by its first word: `timed out`, `expected fail`, `Tests run`. */
const WORDS: Record<keyof Tally, string[]> = {
  passed: ['passed', 'succeeded', 'xpassed', 'expected'],
  failed: ['failed', 'failure', 'failures', 'error', 'errors', 'errored', 'timed', 'invalid', 'unexpected', 'exec'],
  skipped: ['skipped', 'skips', 'pending', 'todo', 'ignored', 'xfailed', 'incomplete', 'excluded', 'canceled'],
  total: [
    'total',
    'test',
    'tests',
    'example',
    'examples',
    'runs',
    'spec',
    'specs',
    'doctest',
    'doctests',
    'properties',
    'property',
  ],
  broken: [],
};

export const FAILED: Tally = { broken: 1 };
export const NO_TESTS: Tally = { passed: 0 };

export function readTally({ groups }: Match, rule: Rule): Tally {
  const tally: Tally = { ...rule.gives };
  for (const field of FIELDS) {
    if (groups[field] !== undefined) add(tally, field, Number(groups[field]));
  }
  return groups.list === undefined ? tally : addTallies(tally, readList(groups.list));
}

export function addTallies(first: Tally, second: Tally): Tally {
  const sum = { ...first };
  for (const field of FIELDS) {
    if (second[field] !== undefined) add(sum, field, second[field]);
  }
  return sum;
}

export function hasFailed({ failed = 0, broken = 0 }: Tally): boolean {
  return failed + broken > 0;
}

export function toCounts({ passed, failed = 0, skipped = 0, total }: Tally): Counts | undefined {
  if (passed === undefined && total === undefined) return undefined;
  return { passed: Math.max(passed ?? 0, (total ?? 0) - failed - skipped), failed, skipped };
}

/** `1 failed, 2 passed`, `1 failed | 2 passed`, `Tests: 3, Failures: 1` or `failures=1`. */
function readList(list: string): Tally {
  const tally: Tally = { passed: 0, failed: 0 };
  for (const item of list.toLowerCase().split(/[,;|]/)) {
    const word = /[a-z]+/.exec(item)?.[0] ?? '';
    const field = FIELDS.find((name) => WORDS[name].includes(word));
    if (field) add(tally, field, Number(/\d+/.exec(item)?.[0] ?? 0));
  }
  return tally;
}

function add(tally: Tally, field: keyof Tally, amount: number): void {
  tally[field] = (tally[field] ?? 0) + amount;
}
