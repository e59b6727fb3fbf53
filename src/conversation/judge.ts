import { findClaims } from '../claims/find.js';
import type { Claim } from '../claims/types.js';
import { LIMITS } from '../config/limits.js';
import { loadConfig } from '../config/load.js';
import type { Config } from '../config/types.js';
import { judge } from '../gate/judge.js';
import type { Judgement } from '../gate/types.js';
import { blockMessage, noticeMessage } from '../gate/wording.js';
import { attempt } from '../receipts/faults.js';
import { pruneIfDue } from '../receipts/prune.js';
import type { Receipt } from '../receipts/types.js';
import { findWorkTree } from '../tree/index.js';
import { closeCall, pendingCalls } from './calls.js';
import { collectRuns, fileObserved, recentRuns, runsOf } from './collect.js';
import { configNotice } from './config-watch.js';
import { gatherEvidence } from './evidence.js';
import { admitBlocks } from './loop-guard.js';
import { NO_REPORT, observedRuns, toRun } from './observed.js';
import { joinReplies } from './replies.js';
import { saveStop } from './stops.js';
import type { Caller, Reply, TurnEnd } from './types.js';
import { reportWeakening } from './weakening.js';

/** At the end of a turn: judges what the last message claims, and sends the agent back if that is unbacked. */
export function judgeTurn(caller: Caller, end: TurnEnd): Reply {
  const { home } = caller;
  const { config, problems } = loadConfig(home, caller.cwd);
  const calls = attempt(home, 'calls', () => settleCalls(caller, end, config));
  const unstored = [...collectRuns(caller), ...(calls?.unrecorded ?? [])];
  if (end.message.length > LIMITS.messageLength) {
    throw new Error(`let a message of over ${LIMITS.messageLength} characters through unread`);
  }
  const claims = findClaims(end.message);
  const verdict = claims.length > 0 ? judgeClaims(caller, end, claims, unstored, config) : {};
  const settings = attempt(home, 'config', () => configNotice(caller, problems));
  attempt(home, 'prune', () => pruneIfDue(home, config));
  return joinReplies([verdict, { toPerson: calls?.weakening }, { toPerson: settings }]);
}

function judgeClaims(caller: Caller, end: TurnEnd, claims: Claim[], unstored: Receipt[], config: Config): Reply {
  const { home, session, subagent } = caller;
  const workTree = findWorkTree(caller.cwd, caller.project);
  const judgements = judge(claims, gatherEvidence({ home, workTree, session, subagent, unstored }), config);
  const unbacked = judgements.filter(({ action }) => action !== 'allow');
  const blockable = unbacked.filter(({ action }) => action === 'block');

  const blocking = attempt(home, 'loop guard', (): Judgement[] | 'answered' => {
    const admitted = admitBlocks(caller, end, blockable);
    if (admitted === 'answered') return admitted;
    saveStop(caller, { workTree, continued: end.continued, blocked: admitted.length > 0 }, judgements);
    return admitted;
  });
  if (blocking === 'answered' || unbacked.length === 0) return {};
  if (!blocking?.length) return { toPerson: noticeMessage(unbacked) };
  return { toAgent: blockMessage(blocking, { subagent: subagent !== undefined }) };
}

/** Closes the calls that got no final report: the refused, and those that went to the background. */
function settleCalls(caller: Caller, end: TurnEnd, config: Config): { unrecorded: Receipt[]; weakening?: string } {
  const calls = pendingCalls(caller);
  const recent = calls.length > 0 ? recentRuns(caller) : [];
  const unrecorded: Receipt[] = [];
  const finished: Receipt[] = [];
  for (const call of calls) {
    const runs = runsOf(caller, call, recent);
    if (runs.some(({ state }) => state === 'running')) continue;
    if (end.runningCommands.includes(call.command)) {
      // The recorder has not started yet, or never will.
      const awaited = observedRuns(call, NO_REPORT, config).slice(runs.length);
      unrecorded.push(...awaited.map((run) => asRunning(toRun(caller, call, run, NO_REPORT).receipt, call.id)));
    } else if (closeCall(caller, call.id)) {
      finished.push(...runs);
      if (call.inBackground) fileObserved(caller, call, NO_REPORT, recent, config);
    }
  }
  return { unrecorded, weakening: reportWeakening(caller, finished) };
}

/** Named for its call, so that the loop guard knows it again at the next stop. */
function asRunning(receipt: Receipt, callId: string): Receipt {
  return { ...receipt, id: `call ${callId}`, state: 'running', endedAt: undefined };
}
