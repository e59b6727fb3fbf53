import { armCall } from '../../conversation/arm.js';
import { keepForRepeat } from '../glue/repeats.js';
import { type HookEvent, type HookOutput, shellCall } from '../protocol.js';

export function beforeShell(event: HookEvent): HookOutput {
  const { payload, caller, adapter } = event;
  const call = shellCall(event);
  const arming = armCall(caller, call, () => adapter.selector(payload, caller, call));
  const denial = arming.kind === 'refused' && { permissionDecision: 'deny', permissionDecisionReason: arming.reason };
  const answer = arming.kind === 'armed' ? adapter.rewrite?.(caller, call) : denial;
  if (arming.kind === 'armed' && arming.repeat && !answer) keepForRepeat(call.command, arming.repeat);
  return answer ? { hookSpecificOutput: { hookEventName: 'PreToolUse', ...answer } } : {};
}
