import type { Agent, Context } from './host.js';

/** What DSH has its persistent shell print before and after each command. */
const COMMAND_MARKS = /__DSH_PERSISTENT_BASH_(START|END)_/g;
const LAST_LINES = { offset: 0, count: 1000 };

/**
 * Whether the agent's persistent shell is known to have finished its last command. DSH answers a call as soon as
 * any of its processes waits for input, as the end of a pipe does, and that answer reads just like a success.
 */
export function isShellIdle(ctx: Context, agent: Agent): boolean {
  const terminals = ctx.get('agentPresets')?.serviceFor(agent, 'terminals') ?? ctx.get('terminals');
  if (!terminals) return false;
  const lastMarks = terminals
    .list(agent)
    .map(({ sessionId }) => [...terminals.read(agent, sessionId, LAST_LINES).text.matchAll(COMMAND_MARKS)].at(-1)?.[1]);
  return lastMarks.length === 0 || lastMarks.includes('END');
}
