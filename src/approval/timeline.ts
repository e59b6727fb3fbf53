import { randomBytes } from 'node:crypto';
import { isRecord } from '../config/validate.js';
import { appendLine, listFolder, readLastLines } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { oneLine } from '../text/plain.js';
import { tryParse } from '../text/quietly.js';
import { approvalLayout } from './layout.js';
import type { Entry, Origin, Ruling } from './types.js';

const LONGEST_REASON = 400;

export interface TimelineFilter {
  limit?: number;
  since?: number;
  matches?(entry: Entry): boolean;
}

export function logDecision(
  { home, ...origin }: Origin,
  { reason, ...ruling }: Ruling,
  call: Pick<Entry, 'tool' | 'signature' | 'leavesSandbox' | 'milliseconds'>,
): Entry {
  const entry: Entry = {
    id: `a-${randomBytes(4).toString('hex')}`,
    at: Date.now(),
    ...origin,
    ...call,
    ...ruling,
    reason: oneLine(reason, LONGEST_REASON),
  };
  appendLine(approvalLayout.day(home, entry.at), JSON.stringify(entry));
  return entry;
}

/** What becomes known later is a line of its own, in the file of its entry. */
export function amendEntry(home: string, { id, at }: Entry, news: Pick<Entry, 'person' | 'learned'>): void {
  appendLine(approvalLayout.day(home, at), JSON.stringify({ id, ...news }));
}

/** Newest first. */
export function readTimeline(home: string, filter: TimelineFilter = {}): Entry[] {
  const { limit = Number.POSITIVE_INFINITY, since = 0, matches = () => true } = filter;
  const files = listFolder(layout.timeline(home)).map((day) => `${layout.timeline(home)}/${day}`);
  let entries: Entry[] = [];
  for (const file of files.sort().reverse()) {
    if (entries.length >= limit || file < approvalLayout.day(home, Math.max(since, 0))) break;
    const wanted = readDay(file).filter((entry) => entry.at >= since && matches(entry));
    entries = entries.concat(wanted.reverse());
  }
  return entries.slice(0, limit);
}

export function isEntry(value: unknown): value is Entry {
  if (!isRecord(value) || typeof value.at !== 'number') return false;
  return ['id', 'signature', 'reason', 'decision', 'by'].every((key) => typeof value[key] === 'string');
}

function readDay(file: string): Entry[] {
  const byId = new Map<unknown, object>();
  for (const line of readLastLines(file).map(tryParse).filter(isRecord))
    byId.set(line.id, { ...byId.get(line.id), ...line });
  return [...byId.values()].filter(isEntry);
}
