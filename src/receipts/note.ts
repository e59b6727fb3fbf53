import { describeCounts, overallOutcome, totalCounts } from '../runners/counts.js';
import type { Outcome } from '../runners/types.js';
import { oneLine } from '../text/plain.js';
import { layout } from './layout.js';
import type { Receipt } from './types.js';

const OUTCOMES: Record<Outcome, string> = {
  passed: 'passed',
  failed: 'failed',
  unknown: 'result unknown',
  'not-run': 'did not start',
};

export function describeResult({ state, steps }: Receipt): string {
  if (state !== 'finished') return state;
  const outcome = overallOutcome(steps);
  return outcome === 'not-run' && totalCounts(steps) ? 'found no tests' : OUTCOMES[outcome];
}

/** What the agent is told after a run. A failure comes with its lines, which `| tail` may have eaten. */
export async function receiptNote(
  home: string,
  receipt: Receipt,
  output: () => string,
  tailLines: number,
): Promise<string> {
  const { id, exit = 'unknown', command, steps } = receipt;
  const outcome = overallOutcome(steps);
  const counts = totalCounts(steps);
  const countsSayIt = counts && (outcome === 'passed' || (outcome === 'failed' && counts.failed > 0));
  const result = countsSayIt ? describeCounts(counts) : describeResult(receipt);
  const headline = `[stalegreen] exit=${exit} receipt=${id} ${oneLine(command, 120)}: ${result}`;
  if (outcome !== 'failed' && (outcome !== 'unknown' || !exit || receipt.source === 'observed')) return headline;
  const { failingLines } = await import('../runners/summaries/index.js');
  const quoted = tailLines > 0 ? failingLines(output(), tailLines).map((line) => `  | ${oneLine(line, 240)}`) : [];
  return [headline, ...quoted, `  Full log: ${layout.log(home, id)}`].join('\n');
}
