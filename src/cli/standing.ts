import { relative } from 'node:path';
import type { Config } from '../config/types.js';
import { freshnessOf } from '../gate/freshness.js';
import type { Evidence, Judgement } from '../gate/types.js';
import { describeResult } from '../receipts/note.js';
import type { Receipt } from '../receipts/types.js';
import { describeCounts, overallOutcome, totalCounts } from '../runners/counts.js';
import { formatDuration } from '../text/duration.js';
import { plural } from '../text/plain.js';
import { type Cell, colors, type Paint } from './terminal.js';

/** A receipt, and whether it still describes its work tree. */
export interface Standing extends Receipt {
  result: string;
  freshness: Judgement['freshness'];
}

const RESULT_PAINTS: Record<string, Paint> = { passed: colors.green, failed: colors.red, running: colors.cyan };

export function standingOf(receipt: Receipt, evidence: Evidence | undefined, config: Config): Standing {
  const freshness = evidence && freshnessOf(receipt, evidence, config);
  return { ...receipt, result: describeResult(receipt), freshness: freshness ?? null };
}

/** The columns that `receipts` and `status` share. */
export const CELLS = {
  age: ({ endedAt, startedAt }: Standing): string => formatDuration(Date.now() - (endedAt ?? startedAt)),
  command({ command, directory, workTree }: Standing): string {
    const place = relative(workTree, directory);
    return place ? `${command} (in ${place})` : command;
  },
  result: ({ result }: Standing): Cell => ({ text: result, paint: RESULT_PAINTS[result] ?? colors.yellow }),
  counts({ steps }: Standing): string {
    const counts = totalCounts(steps);
    return counts && overallOutcome(steps) !== 'not-run' ? describeCounts(counts) : '';
  },
  holds({ freshness }: Standing): Cell {
    if (!freshness) return '';
    if (freshness.fresh) return { text: 'yes', paint: colors.green };
    const files = freshness.changed.length > 0 ? plural(freshness.changed.length, 'file') : 'files';
    return { text: `no, ${files} changed`, paint: colors.yellow };
  },
};
