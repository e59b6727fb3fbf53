import { collectSpools, spoolFolders } from '../receipts/spool.js';
import { indexedIds, inOrder, readReceipts } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { findWorkTree } from '../tree/git-layout.js';
import { callTag, type PendingCall } from './calls.js';
import type { Caller } from './types.js';

/** A call's runs are among the conversation's latest. */
const RECENT_RUNS = 64;

/** Moves spooled runs to the store. Returns those that are not in it, such as the running. */
export function collectRuns({ home, cwd, project, temporaryFolders }: Caller): Receipt[] {
  const workTrees = new Set([findWorkTree(cwd, project), findWorkTree(project)]);
  const spools = [...workTrees].flatMap((workTree) => spoolFolders(home, workTree, temporaryFolders));
  return collectSpools(home, [...new Set(spools)]);
}

export function recentRuns(caller: Caller): Receipt[] {
  const unstored = collectRuns(caller).filter(({ session }) => session === caller.session);
  const stored = readReceipts(caller.home, indexedIds(caller.home, ['session', caller.session], RECENT_RUNS));
  return inOrder([...unstored, ...stored]);
}

export function runsOf(caller: Caller, call: PendingCall, recent: Receipt[]): Receipt[] {
  const tag = callTag(caller, call.id);
  return recent.filter(({ calls, startedAt }) => calls.includes(tag) && startedAt >= call.armedAt);
}
