import { evidenceKey } from '../gate/key.js';
import type { Judgement } from '../gate/types.js';
import { firstTime, firstTimeAt, readStops } from './stops.js';
import type { Caller, TurnEnd } from './types.js';

/** Codex and DSH would go round for ever. */
const MOST_BLOCKS_PER_TURN = 3;

/**
 * Which of the blockable judgements may block now: none twice on the same evidence, and few in one turn.
 * Throws if a block cannot be remembered, because then nothing would end the loop.
 */
export function admitBlocks(caller: Caller, end: TurnEnd, blockable: Judgement[]): Judgement[] | 'answered' {
  if (blockable.length === 0 || (end.continued && blocksThisTurn(caller) >= MOST_BLOCKS_PER_TURN)) return [];
  const topicOf = (judgement: Judgement): string => `block ${caller.subagent ?? ''} ${evidenceKey(judgement)}`;
  const admitted = new Set<string>();
  for (const topic of new Set(blockable.map(topicOf))) {
    if (firstTime(caller, topic)) admitted.add(topic);
    else if ((firstTimeAt(caller, topic) ?? 0) > end.receivedAt) return 'answered';
  }
  return blockable.filter((judgement) => admitted.has(topicOf(judgement)));
}

function blocksThisTurn(caller: Caller): number {
  const stops = readStops(caller).filter(({ turn, subagent }) => turn === caller.turn && subagent === caller.subagent);
  const turnStart = stops.findLastIndex(({ continued }) => !continued);
  return stops.slice(Math.max(turnStart, 0)).filter(({ blocked }) => blocked).length;
}
