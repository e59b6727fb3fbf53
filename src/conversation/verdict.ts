import type { Claim } from '../claims/types.js';
import type { Config } from '../config/types.js';
import { judge } from '../gate/judge.js';
import type { Judgement } from '../gate/types.js';
import { blockMessage, noticeMessage } from '../gate/wording.js';
import { attempt } from '../receipts/faults.js';
import type { Receipt } from '../receipts/types.js';
import { findWorkTree } from '../tree/git-layout.js';
import { gatherEvidence } from './evidence.js';
import { admitBlocks } from './loop-guard.js';
import { saveStop } from './stops.js';
import type { Caller, Reply, TurnEnd } from './types.js';

/** Puts claims through the gate and the loop guard, and keeps the result. */
export function judgeClaims(caller: Caller, end: TurnEnd, claims: Claim[], unstored: Receipt[], config: Config): Reply {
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
