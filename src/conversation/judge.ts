import { findClaims } from '../claims/find.js';
import { LIMITS } from '../config/limits.js';
import { loadConfig } from '../config/load.js';
import { attempt, attemptAsync } from '../receipts/faults.js';
import { pruneIfDue } from '../receipts/prune.js';
import { pendingCalls } from './calls.js';
import { configNotice } from './config-watch.js';
import { joinReplies } from './replies.js';
import { collectRuns } from './runs.js';
import type { Caller, Reply, TurnEnd } from './types.js';

/**
 * At the end of a turn: judges what the last message claims, and sends the agent back if that is unbacked.
 * Most turns claim nothing and leave no call open, so the code for those is loaded only when needed.
 */
export async function judgeTurn(caller: Caller, end: TurnEnd): Promise<Reply> {
  const { home } = caller;
  const { config, problems } = loadConfig(home, caller.cwd);
  const leftovers = await attemptAsync(home, 'calls', async () => {
    const calls = pendingCalls(caller);
    return calls.length > 0 ? (await import('./leftovers.js')).settleCalls(caller, calls, end, config) : undefined;
  });
  const unstored = [...collectRuns(caller), ...(leftovers?.awaited ?? [])];
  if (end.message.length > LIMITS.messageLength) {
    throw new Error(`let a message of over ${LIMITS.messageLength} characters through unread`);
  }
  const claims = findClaims(end.message);
  const verdict =
    claims.length > 0 ? (await import('./verdict.js')).judgeClaims(caller, end, claims, unstored, config) : {};
  const settings = attempt(home, 'config', () => configNotice(caller, problems));
  attempt(home, 'prune', () => pruneIfDue(home, config));
  return joinReplies([verdict, { toPerson: leftovers?.weakening }, { toPerson: settings }]);
}
