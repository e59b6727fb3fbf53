import { relative } from 'node:path';
import { readRules } from '../../approval/rules.js';
import { readTimeline } from '../../approval/timeline.js';
import type { Rule } from '../../approval/types.js';
import { loadConfig } from '../../config/load.js';
import { gatherEvidence } from '../../conversation/evidence.js';
import { freshnessOf } from '../../gate/freshness.js';
import { describeResult } from '../../receipts/note.js';
import { indexedIds, readReceipts } from '../../receipts/store.js';
import { describeCounts, totalCounts } from '../../runners/counts.js';
import { quietly } from '../../text/quietly.js';
import type { ReceiptRow, Records } from './panel/api.js';

const LISTED = { decisions: 100, receipts: 20 };

/** What the store holds about a work tree, for the web panel. */
export function listRecords(home: string, workTree: string): Records {
  return {
    timeline: readTimeline(home, { limit: LISTED.decisions, matches: ({ project }) => project === workTree }),
    rules: readableRules(home, workTree).reverse(),
    receipts: receiptRows(home, workTree).reverse(),
  };
}

function readableRules(home: string, workTree: string): Rule[] {
  // The status names the damaged file.
  return quietly(() => readRules(home, workTree)) ?? [];
}

function receiptRows(home: string, workTree: string): ReceiptRow[] {
  const { config } = loadConfig(home, workTree);
  const evidence = gatherEvidence({ home, workTree, unstored: [] });
  return readReceipts(home, indexedIds(home, ['workTree', workTree], LISTED.receipts)).map((receipt) => {
    const counts = totalCounts(receipt.steps);
    return {
      id: receipt.id,
      at: receipt.endedAt ?? receipt.startedAt,
      command: receipt.command,
      folder: relative(workTree, receipt.directory),
      result: describeResult(receipt),
      counts: counts && describeCounts(counts),
      freshness: freshnessOf(receipt, evidence, config),
    };
  });
}
