import type { Receipt } from '../receipts/types.js';
import type { Check, Counts, Outcome, SettledStep } from '../runners/types.js';
import { oneLine } from '../text/plain.js';
import { redactSecrets } from '../text/secrets.js';
import { numberIn } from './rows.js';

/** What `receiptNote` told the agent of a run, read back. */
export interface ReceiptLine {
  id: string;
  /** May end in an ellipsis. */
  command: string;
  state: Receipt['state'];
  exit?: number;
  outcome: Outcome;
  counts?: Counts;
}

const HEADLINE = /^\[stalegreen\] exit=(\w+) receipt=(\S+) (.{1,200}): ([\w ,]+)$/gm;
const OUTCOMES: Record<string, Outcome> = {
  passed: 'passed',
  failed: 'failed',
  'did not start': 'not-run',
  'found no tests': 'not-run',
};

export function receiptLinesIn(context: string): ReceiptLine[] {
  return [...context.matchAll(HEADLINE)].map(([, exit = '', id = '', command = '', result = '']) => {
    const counts = countsIn(result);
    const countedOutcome = counts && (counts.failed > 0 ? 'failed' : 'passed');
    return {
      id,
      command,
      state: result === 'interrupted' || result === 'running' ? result : 'finished',
      exit: numberIn(exit, /^(\d+)$/),
      outcome: countedOutcome ?? OUTCOMES[result] ?? 'unknown',
      counts,
    };
  });
}

export function isAbout(line: ReceiptLine, check: Check): boolean {
  return (
    oneLine(redactSecrets(check.command), line.command.endsWith('…') ? line.command.length : undefined) === line.command
  );
}

/** The check's steps with the recorded result. `printed` is what its visible output said. */
export function recordedSteps(
  { outcome, counts }: ReceiptLine,
  check: Check,
  printed: SettledStep[] = [],
): SettledStep[] {
  const isSingle = check.steps.length === 1;
  return check.steps.map((step, index) => {
    const seen = printed[index];
    // The line does not say which step of several failed.
    const isUnattributed = outcome === 'failed' && !isSingle;
    // Tests were counted, so a task that replay cannot read holds tests.
    const categories = counts && step.categories.length === 0 ? ['test' as const] : step.categories;
    return {
      ...step,
      categories,
      outcome: isUnattributed ? (seen?.outcome ?? 'unknown') : outcome,
      counts: isSingle ? counts : seen?.counts,
      failures: seen?.failures ?? [],
    };
  });
}

function countsIn(result: string): Counts | undefined {
  if (!/^\d|^no tests ran$/.test(result)) return undefined;
  const count = (key: keyof Counts) => numberIn(result, new RegExp(`(\\d+) ${key}`)) ?? 0;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}
