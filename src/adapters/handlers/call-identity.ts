// A PermissionRequest does not name its call, and a hook that is installed by two routes gets it twice.
import type { Action } from '../../approval/types.js';
import type { Caller } from '../../conversation/types.js';
import { createOnce, modifiedAt, readText, writeAtomically } from '../../receipts/files.js';
import { fileName, layout } from '../../receipts/layout.js';
import { shortHash } from '../../text/hash.js';
import type { HookEvent } from '../protocol.js';

/** The hooks of two routes start together, while a model needs longer than this to repeat a call. */
const SAME_EVENT_MILLISECONDS = 2000;

/** PreToolUse does know the id, and leaves it for the request that may follow. */
export function announceCall(caller: Caller, action: Action, id: string): void {
  if (action.kind === 'shell') writeAtomically(announcementFile(caller, action.command), id);
}

export function announcedCall(caller: Caller, action: Action): string | undefined {
  return action.kind === 'shell' ? readText(announcementFile(caller, action.command)) : undefined;
}

/** True for exactly one of the hooks that get this event. */
export function isFirstToSee({ caller, payload }: HookEvent, id: string | undefined): boolean {
  const stem = `${layout.session(caller.home, caller.session)}/seen.`;
  if (id !== undefined) return createOnce(stem + fileName(id));
  const content = shortHash(JSON.stringify([caller.turn, caller.subagent, payload.tool_name, payload.tool_input]));
  const isPast = (file: string) => Date.now() - (modifiedAt(file) ?? Date.now()) > SAME_EVENT_MILLISECONDS;
  let repeat = 0;
  while (isPast(`${stem}${content}.${repeat}`)) repeat += 1;
  return createOnce(`${stem}${content}.${repeat}`);
}

function announcementFile({ home, session, turn, subagent }: Caller, command: string): string {
  return `${layout.session(home, session)}/call.${shortHash([turn, subagent, command].join('\0'))}`;
}
