import { judgeTurn } from '../../conversation/judge.js';
import { HOOK_ADAPTERS } from '../hook-adapters.js';
import { required, runHook, textAt } from '../protocol.js';

runHook('stop', HOOK_ADAPTERS, async ({ payload, caller }) => {
  const event = required(payload, 'hook_event_name');
  if (event !== 'Stop' && event !== 'SubagentStop') throw new Error(`unknown event "${event}"`);
  const tasks: unknown[] = Array.isArray(payload.background_tasks) ? payload.background_tasks : [];
  const running = tasks.filter((task) => textAt(task, 'status') === 'running');
  const { toAgent, toPerson } = await judgeTurn(caller, {
    message: textAt(payload, 'last_assistant_message') ?? '',
    continued: payload.stop_hook_active === true,
    runningCommands: running.flatMap((task) => textAt(task, 'command') ?? []),
    receivedAt: Date.now() - process.uptime() * 1000,
  });
  return { decision: toAgent ? 'block' : undefined, reason: toAgent, systemMessage: toPerson };
});
