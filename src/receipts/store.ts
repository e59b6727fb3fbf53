import { utimesSync } from 'node:fs';
import { tryParse } from '../text/quietly.js';
import type { Snapshot } from '../tree/types.js';
import { isSnapshot } from '../tree/validate.js';
import { logFault } from './faults.js';
import {
  appendLine,
  listFolder,
  modifiedAt,
  readJson,
  readLastLines,
  readText,
  touch,
  writeAtomically,
} from './files.js';
import { hasTests, isReceipt, RECEIPT_ID } from './format.js';
import { layout } from './layout.js';
import type { Receipt } from './types.js';

const INDEX_LINE_BYTES = '\nr-000000'.length;

/** A receipt with the states of the tree that it names. */
export interface Run {
  receipt: Receipt;
  snapshots: Snapshot[];
}

/** What a list of receipts can be asked by. Each has an index, so a look-up does not slow as the store grows. */
export type ReceiptKey =
  | [by: 'session', session: string]
  | [by: 'workTree', workTree: string]
  | [by: 'state', workTree: string, fingerprint: string];

/** Safe to repeat. The receipt is written last, so a killed writer leaves at most an index line that leads nowhere. */
export function saveRun(home: string, { receipt, snapshots }: Run, log: Buffer | string): void {
  const { id, workTree, session, after } = receipt;
  for (const snapshot of new Map(snapshots.map((snapshot) => [snapshot.fingerprint, snapshot])).values()) {
    keep(layout.snapshot(home, workTree, snapshot.fingerprint), JSON.stringify(snapshot));
  }
  writeAtomically(layout.log(home, id), log);
  const keys: ReceiptKey[] = [['workTree', workTree]];
  if (after) keys.push(['state', workTree, after]);
  if (session) keys.push(['session', session]);
  for (const key of keys) appendLine(layout.index(home, ...key), id);
  if (session && hasTests(receipt, 'failed')) touch(layout.redMark(home, session));
  writeAtomically(layout.receipt(home, id), JSON.stringify(receipt));
}

/** Replacing a file makes ext4 flush it, which takes longer than all the rest of saving a run. */
function keep(file: string, content: string): void {
  if (readText(file) === content) utimesSync(file, new Date(), new Date());
  else writeAtomically(file, content);
}

/** Whether a run's tests passed in a conversation where some were red. */
export function turnsGreen(home: string, receipt: Receipt): boolean {
  return hasTests(receipt, 'passed') && modifiedAt(layout.redMark(home, receipt.session ?? '')) !== undefined;
}

export function readReceipt(home: string, id: string): Receipt | undefined {
  const text = RECEIPT_ID.test(id) ? readText(layout.receipt(home, id)) : undefined;
  if (text === undefined) return undefined;
  const receipt = tryParse(text);
  if (isReceipt(receipt)) return receipt;
  logFault(home, 'store', `${layout.receipt(home, id)} is damaged, or was written by a newer stalegreen`);
  return undefined;
}

/** The ids of the latest `limit` runs under a key, oldest first. */
export function indexedIds(home: string, key: ReceiptKey, limit = Number.POSITIVE_INFINITY): string[] {
  return [...new Set(readLastLines(layout.index(home, ...key), limit * INDEX_LINE_BYTES))];
}

/** Oldest first. Pruned and damaged receipts are left out. */
export function readReceipts(home: string, ids: Iterable<string>): Receipt[] {
  return inOrder([...new Set(ids)].flatMap((id) => readReceipt(home, id) ?? []));
}

export function allReceiptIds(home: string): string[] {
  return listFolder(layout.receipts(home)).flatMap((name) => (name.endsWith('.json') ? name.slice(0, -5) : []));
}

export function readSnapshot(home: string, workTree: string, fingerprint: string): Snapshot | undefined {
  const snapshot = readJson(layout.snapshot(home, workTree, fingerprint));
  return isSnapshot(snapshot) ? snapshot : undefined;
}

/** By start, each id once. Of two with one id the later is kept, so list running ones first. */
export function inOrder(receipts: Receipt[]): Receipt[] {
  const byId = new Map(receipts.map((receipt) => [receipt.id, receipt]));
  return [...byId.values()].sort((first, second) => first.startedAt - second.startedAt);
}
