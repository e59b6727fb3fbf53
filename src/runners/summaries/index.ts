import type { Counts } from '../types.js';
import { countTests, failingTests, ofKind, printedOutcome } from './conclude.js';
import { cleanOutput } from './lines.js';
import { scan } from './scan.js';
import { TOOLS } from './tools/index.js';

export { failingLines } from './failing-lines.js';

export interface Summary {
  outcome: 'passed' | 'failed';
  counts?: Counts;
  failures: string[];
}

/** What a whole log says of itself, whichever runner wrote it. For the result of a check, see `settleCheck`. */
export function readSummary(output: string): Summary | undefined {
  const findings = scan(cleanOutput(output), TOOLS);
  const outcome = printedOutcome(findings);
  if (!outcome) return undefined;
  const counts = countTests(findings, ofKind(findings, 'gap').length === 0);
  return { outcome, counts, failures: outcome === 'failed' ? failingTests(findings) : [] };
}
