import type { Action, Subject } from '../approval/types.js';
import type { HookEvent, HookOutput } from './protocol.js';

/** Where approvals differ between the agents that speak the hook protocol. */
export interface ApprovalAdapter {
  /** Undefined for a call that is a question to the person. */
  action(event: HookEvent): Action | undefined;
  /** Why the agent's own rules or mode leave this to the person, if they do. Throws if they cannot be read. */
  objection(event: HookEvent, subject: Subject): string | undefined;
  /** More fields for a decision that allows. */
  withApproval?(event: HookEvent): object;
  /** The output that shows the person a line of plain text while they are asked. */
  besidePrompt(text: string): HookOutput;
  /** Whether PreToolUse can send a call to the person. */
  canAskBeforeDispatch: boolean;
}
