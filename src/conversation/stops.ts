import { isRecord } from '../config/validate.js';
import type { Judgement } from '../gate/types.js';
import { appendLine, createOnce, listFolder, modifiedAt, readLastLines } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { shortHash } from '../text/hash.js';
import { tryParse } from '../text/quietly.js';
import { redactSecrets } from '../text/secrets.js';
import type { Caller } from './types.js';

const STOP_FORMAT = 1;
const MOST_CHANGED_FILES = 50;

/** A judgement as it is kept: its receipt by id. */
export interface StoredJudgement extends Omit<Judgement, 'evidence'> {
  receipt?: string;
}

/** A turn end at which something was claimed. */
export interface Stop extends Pick<Caller, 'agent' | 'turn' | 'subagent'> {
  format: typeof STOP_FORMAT;
  at: number;
  workTree: string;
  continued: boolean;
  /** The agent was sent back. False also when the loop guard let a blockable claim through. */
  blocked: boolean;
  judgements: StoredJudgement[];
}

type Conversation = Pick<Caller, 'home' | 'session'>;

export function saveStop(
  caller: Caller,
  stop: Pick<Stop, 'workTree' | 'continued' | 'blocked'>,
  judgements: Judgement[],
): void {
  const { home, session, agent, turn, subagent } = caller;
  const entry: Stop = {
    format: STOP_FORMAT,
    at: Date.now(),
    agent,
    turn,
    subagent,
    ...stop,
    judgements: judgements.map(toStored),
  };
  appendLine(stopsFile(caller), JSON.stringify(entry));
  appendLine(layout.index(home, 'conversations', stop.workTree), JSON.stringify({ session, at: entry.at }));
}

/** Oldest first. */
export function readStops(conversation: Conversation): Stop[] {
  return readLastLines(stopsFile(conversation)).map(tryParse).filter(isStop);
}

export function listSessions(home: string): string[] {
  return listFolder(layout.sessions(home));
}

/** The conversation that last made a claim in this work tree. */
export function lastClaimant(home: string, workTree: string): { session: string; at: number } | undefined {
  const entries = readLastLines(layout.index(home, 'conversations', workTree), 1024).map(tryParse);
  return entries.findLast((entry): entry is { session: string; at: number } => isRecord(entry) && 'session' in entry);
}

/** True once per conversation for each `topic`. Throws if that cannot be remembered. */
export function firstTime(conversation: Conversation, topic: string): boolean {
  return createOnce(topicFile(conversation, topic));
}

export function firstTimeAt(conversation: Conversation, topic: string): number | undefined {
  return modifiedAt(topicFile(conversation, topic));
}

function toStored({ evidence, claim, freshness, ...rest }: Judgement): StoredJudgement {
  return {
    ...rest,
    claim: { ...claim, text: redactSecrets(claim.text), command: claim.command && redactSecrets(claim.command) },
    freshness: freshness && { ...freshness, changed: freshness.changed.slice(0, MOST_CHANGED_FILES) },
    receipt: evidence?.id,
  };
}

function isStop(value: unknown): value is Stop {
  return isRecord(value) && value.format === STOP_FORMAT && Array.isArray(value.judgements);
}

function stopsFile({ home, session }: Conversation): string {
  return `${layout.session(home, session)}/stops.jsonl`;
}

function topicFile({ home, session }: Conversation, topic: string): string {
  return `${layout.session(home, session)}/said.${shortHash(topic)}`;
}
