import { armCall } from '../../conversation/arm.js';
import { HOOK_ADAPTERS } from '../hook-adapters.js';
import { runHook, shellCall } from '../protocol.js';

runHook('before-shell', HOOK_ADAPTERS, (event) => {
  const { payload, caller, adapter } = event;
  const call = shellCall(event);
  const arming = armCall(caller, call, () => adapter.selector(payload, caller, call));
  const denial = arming.kind === 'refused' && { permissionDecision: 'deny', permissionDecisionReason: arming.reason };
  const answer = arming.kind === 'armed' ? adapter.rewrite?.(caller, call) : denial;
  return answer ? { hookSpecificOutput: { hookEventName: 'PreToolUse', ...answer } } : {};
});
