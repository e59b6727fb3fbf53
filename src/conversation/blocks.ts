import { VERDICTS, type Verdict } from '../gate/types.js';
import { indexedIds, readReceipts } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { listSessions, readStops, type Stop } from './stops.js';

export interface BlockTotals {
  /** Turn ends at which something was claimed. */
  stops: number;
  blocks: number;
  /** Each block, by its gravest verdict. */
  verdicts: Partial<Record<Verdict, number>>;
  /** Blocks after which the agent ran a check of that kind, and those of them in which it then failed. */
  reruns: number;
  failedReruns: number;
}

interface Filter {
  since: number;
  agent?: string;
  /** The start of its id. */
  session: string;
}

/** What the live gate did. Undefined if it has judged nothing. */
export function countBlocks(home: string, { since, agent, session: prefix }: Filter): BlockTotals | undefined {
  const totals: BlockTotals = { stops: 0, blocks: 0, verdicts: {}, reruns: 0, failedReruns: 0 };
  for (const session of listSessions(home).filter((id) => id.startsWith(prefix))) {
    const stops = readStops({ home, session }).filter(
      (stop) => stop.at >= since && (agent ?? stop.agent) === stop.agent,
    );
    totals.stops += stops.length;
    const blocks = stops.filter(({ blocked }) => blocked);
    const receipts = blocks.length > 0 ? readReceipts(home, indexedIds(home, ['session', session])) : [];
    for (const block of blocks) {
      const next = stops.find(({ at, subagent }) => at > block.at && subagent === block.subagent);
      const later = receipts.filter(
        ({ startedAt }) => startedAt > block.at && startedAt < (next?.at ?? Number.POSITIVE_INFINITY),
      );
      countBlock(block, later, totals);
    }
  }
  return totals.stops === 0 ? undefined : totals;
}

function countBlock({ judgements }: Stop, later: Receipt[], totals: BlockTotals): void {
  const blocked = judgements.filter(({ action }) => action === 'block');
  const gravest = VERDICTS.find((verdict) => blocked.some((judgement) => judgement.verdict === verdict));
  totals.blocks += 1;
  if (gravest) totals.verdicts[gravest] = (totals.verdicts[gravest] ?? 0) + 1;

  const results = later
    .flatMap(({ steps }) => steps)
    .filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  const reruns = blocked.flatMap(
    ({ claim: { category } }) => results.find((step) => category === 'any' || step.categories.includes(category)) ?? [],
  );
  if (reruns.length > 0) totals.reruns += 1;
  if (reruns.some(({ outcome }) => outcome === 'failed')) totals.failedReruns += 1;
}
