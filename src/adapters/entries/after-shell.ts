import { collectCall } from '../../conversation/collect.js';
import { HOOK_ADAPTERS } from '../hook-adapters.js';
import { required, runHook, shellCall } from '../protocol.js';

runHook('after-shell', HOOK_ADAPTERS, async (event) => {
  const { payload, caller, adapter } = event;
  const hookEventName = required(payload, 'hook_event_name');
  const { toAgent, toPerson } = await collectCall(caller, shellCall(event), () => adapter.ending(payload));
  return {
    hookSpecificOutput: toAgent ? { hookEventName, additionalContext: toAgent } : undefined,
    systemMessage: toPerson,
  };
});
