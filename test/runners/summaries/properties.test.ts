import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failingLines } from '../../../src/runners/summaries/index.js';
import { composite, outcomes, RUNS, settle, step } from './support.js';

const OPTIONS = { seed: 7, numRuns: 300 };
const LINES = [...new Set(Object.values(RUNS).flatMap((run) => run.output.split('\n')))];

/** Whole runs, their lines out of place, and junk. */
const output = fc
  .array(
    fc.oneof(
      fc.constantFrom(...Object.values(RUNS).map((run) => run.output)),
      fc.constantFrom(...LINES),
      fc.string({ unit: 'binary' }),
      fc.constantFrom('\r', '\x1b[', '\x1b]8;;', '\0'),
    ),
  )
  .map((parts) => parts.join('\n'));
const anyStep = fc
  .tuple(
    fc.constantFrom(['vitest', 'test'], ['cargo test', 'test'], ['./run', 'test'], ['tsc', 'typecheck'], ['x', 'lint']),
    fc.record({ decisive: fc.boolean(), unresolved: fc.boolean() }),
  )
  .map(([[runner, category], details]) => step(runner, category, details));
const check = fc.array(anyStep, { minLength: 1, maxLength: 4 }).map((steps) => composite(steps));

test('no text makes a pass without an exit status', () => {
  fc.assert(
    fc.property(check, output, (check, output) => !outcomes(check, { output }).includes('passed')),
    OPTIONS,
  );
});

test('no text makes the last decisive step of a failed check pass', () => {
  fc.assert(
    fc.property(check, output, (check, output) => {
      const last = settle(check, { status: 1, output }).findLast((settled) => settled.decisive);
      return last?.outcome !== 'passed';
    }),
    OPTIONS,
  );
});

test('counts are whole numbers, and a pass has no failed tests', () => {
  fc.assert(
    fc.property(check, output, fc.constantFrom(0, 1, undefined), (check, output, status) => {
      for (const { counts, outcome } of settle(check, { status, output, trustOutput: true })) {
        expect(Object.values(counts ?? {}).every((count) => Number.isInteger(count) && count >= 0)).toBe(true);
        expect(outcome === 'passed' && counts?.failed > 0).toBe(false);
      }
    }),
    OPTIONS,
  );
});

test('failing lines keep to their limit and cannot steer a terminal', () => {
  fc.assert(
    fc.property(output, fc.nat(20), (output, limit) => {
      const lines = failingLines(output, limit);
      expect(lines.length).toBeLessThanOrEqual(limit);
      expect([...lines.join('')].filter((character) => character < ' ' && character !== '\t')).toEqual([]);
    }),
    OPTIONS,
  );
});
