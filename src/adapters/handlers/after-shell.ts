import { collectCall } from '../../conversation/collect.js';
import { type HookEvent, type HookOutput, required, shellCall } from '../protocol.js';

export async function afterShell(event: HookEvent): Promise<HookOutput> {
  const { payload, caller, adapter } = event;
  const hookEventName = required(payload, 'hook_event_name');
  const { toAgent, toPerson } = await collectCall(caller, shellCall(event), () => adapter.ending(payload));
  return {
    hookSpecificOutput: toAgent ? { hookEventName, additionalContext: toAgent } : undefined,
    systemMessage: toPerson,
  };
}
