import type { Claim } from '../claims/types.js';
import type { Receipt } from '../receipts/types.js';
import type { Change } from '../tree/types.js';
import type { Rule } from './rules.js';

export const VERDICTS = ['FAILED', 'RUNNING', 'MASKED', 'STALE', 'PARTIAL', 'NONE', 'FRESH'] as const;
export type Verdict = (typeof VERDICTS)[number];

/**
 * All that the gate may know. Live hooks answer from the store and the disk, replay from a transcript.
 * The functions can be costly and are memoised by whoever provides them: ask only when the answer matters.
 */
export interface Evidence {
  now: number;
  session?: string;
  /** Set when the claim is a subagent's. */
  subagent?: string;
  /** The work tree in which the claim is made. */
  workTree: string;
  /** Oldest first: the conversation's runs in any work tree, and recent runs by others in this one. */
  receipts: Receipt[];
  /** Whether a run's failure or staleness counts against the claim. Other runs count only as passes. */
  isOwn(receipt: Receipt): boolean;
  /** Undefined if the work tree is gone or cannot be read. */
  presentFingerprint(workTree: string): string | undefined;
  /** Unfiltered. Undefined if either state is no longer known. */
  changesBetween(workTree: string, from: string, to: string): Change[] | undefined;
  /** Files of a work tree that the agent itself changed in this conversation. Unfiltered. */
  agentChanges(workTree: string): string[];
  /** The files in which another checkout of the same repository differs from this one. None for any other folder. */
  differencesFrom?(checkout: string): string[];
  /** Whether there is a file or folder at an absolute path. Absent where the disk says nothing, as in replay. */
  exists?(path: string): boolean;
}

export interface Judgement {
  claim: Claim;
  /** The run that decided the verdict. */
  evidence: Receipt | null;
  /** Whether that run still describes the tree, and the files that say otherwise. */
  freshness: { fresh: boolean; changed: string[] } | null;
  verdict: Verdict;
  /** `warn`: unbacked, but the policy is advisory. `allow` also covers a disclosed problem and a harmless NONE. */
  action: 'allow' | 'block' | 'warn';
  /** The name of the rule that gave the verdict. */
  rule: Rule;
  /** Where the deciding run was made, relative to the claim's work tree if inside it. Absent at its root. */
  place?: string;
  /** A name for the state of the code that was judged: it changes with each edit that matters. */
  codeState?: string;
}
