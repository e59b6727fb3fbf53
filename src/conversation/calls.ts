import { isRecord } from '../config/validate.js';
import { listFolder, modifiedAt, readJson, removeOnce, writeAtomically } from '../receipts/files.js';
import { fileName, layout } from '../receipts/layout.js';
import type { Snapshot } from '../tree/types.js';
import type { Caller, ShellCall } from './types.js';

/** A shell call with a check in it, from the hook before it until its runs are known. */
export interface PendingCall extends ShellCall {
  cwd: string;
  subagent?: string;
  armedAt: number;
  sinks: string[];
  /** Taken only when a check is known to get no recorder. */
  before?: { workTree: string; snapshot: Snapshot };
  checks: number;
  /** Every check in it has a shim, though the shell drops one that would hide a user's function. */
  isShimmed: boolean;
  inBackground?: boolean;
}

/** `sh`: the call script. `note`, `review`: what the recorder leaves for the shell glue. */
const COMPANIONS = ['sh', 'note', 'review'];

/** How a receipt names a call. Identical calls at once cannot be told apart, so a run may carry several subagents. */
export function callTag({ subagent }: Caller, id: string): string {
  return `${fileName(id)}${subagentSuffix(subagent)}`;
}

export function subagentSuffix(subagent: string | undefined): string {
  return subagent ? `@${fileName(subagent)}` : '';
}

export function saveCall({ home, session }: Caller, call: PendingCall): void {
  writeAtomically(`${layout.call(home, session, call.id)}.json`, JSON.stringify(call));
}

/** Where the shell glue armed the call, only the file itself tells which call it is, and when. */
export function readCall({ home, session }: Caller, id: string): PendingCall | undefined {
  const file = `${layout.call(home, session, id)}.json`;
  const call = readJson(file);
  if (!isRecord(call) || typeof call.command !== 'string') return undefined;
  return { id, armedAt: Math.floor(modifiedAt(file) ?? 0), ...call } as PendingCall;
}

/** The calls that this agent, and not a parent or sibling of it, has open. */
export function pendingCalls(caller: Caller): PendingCall[] {
  const names = listFolder(layout.calls(caller.home)).map((name) => name.split('.'));
  const own = names.filter(([session, , extension]) => session === fileName(caller.session) && extension === 'json');
  return own.flatMap(([, id = '']) => readCall(caller, id) ?? []).filter((call) => call.subagent === caller.subagent);
}

/** True for one caller only, so that a hook installed twice reports once. */
export function closeCall({ home, session }: Caller, id: string): boolean {
  const stem = layout.call(home, session, id);
  const isFirst = removeOnce(`${stem}.json`);
  for (const extension of COMPANIONS) removeOnce(`${stem}.${extension}`);
  return isFirst;
}
