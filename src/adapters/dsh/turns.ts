import { callerOf } from './caller.js';
import { guarded } from './guard.js';
import type { Agent, Session } from './host.js';
import { notice, printForPerson, textOf } from './messages.js';
import type { Plugin } from './types.js';

const TURN_EDGES = new Set(['turn/start', 'turn/end']);
const FRESH_STARTS = new Set(['turn/start', 'tool/call']);
/** A program in code mode can write files with no further event. */
const EDITING_TOOLS = new Set(['edit', 'run_code', 'str_replace_editor', 'write']);

/** The turn in which each agent was last sent back. DSH does not say whether a stop follows one. */
const steeredTurns = new WeakMap<Agent, number>();

/** Notes when the agent is at work, and judges each turn as it is about to end. */
export function watchTurns(plugin: Plugin): void {
  const { ctx, home, core } = plugin;
  const mark = (session: Session, isAction: boolean): Promise<unknown> =>
    guarded(home, 'turn', () => core.run('markTurn', callerOf(plugin, session), isAction));

  ctx.on('session/event', (session, { type }) => {
    if (!TURN_EDGES.has(type)) return;
    void mark(session, false);
    void core.run('markFired', home);
  });
  ctx.on('tools/post-execute', ({ agent, name }, _result, next) => {
    if (agent) void mark(agent.session, EDITING_TOOLS.has(name));
    return next();
  });
  ctx.on('agent/turn-stopping', async ({ agent, turn }) => {
    void mark(agent.session, false);
    await guarded(home, 'stop', () => judge(plugin, agent, turn));
  });
}

async function judge(plugin: Plugin, agent: Agent, turn: number): Promise<void> {
  const { session } = agent;
  // It is too late to tell the agent of these runs, but they must be filed before the verdict.
  await plugin.notes.take(agent);
  const reply = await plugin.core.run('judgeTurn', callerOf(plugin, session), {
    message: closingWords(session),
    continued: steeredTurns.get(agent) === turn,
    runningCommands: plugin.jobs.runningCommands(agent),
    receivedAt: Date.now(),
  });
  if (reply?.toAgent) {
    steeredTurns.set(agent, turn);
    agent.steer(notice(reply.toAgent));
  }
  if (reply?.toPerson) {
    printForPerson(reply.toPerson);
    // Straight into the log, where the web page finds it. Through the inbox it would keep the turn going.
    session.append('user/message', notice(reply.toPerson), { surfaceOp: 'append' });
  }
}

/**
 * What the agent has said since it last acted or heard from us. That can be several messages: when a job or a
 * subagent reports during one, DSH skips the stop and has the model speak again.
 */
function closingWords({ events }: Session): string {
  const start = events.findLastIndex(
    ({ type, data }) => FRESH_STARTS.has(type) || data.source?.plugin === 'stalegreen',
  );
  const messages = events.slice(start + 1).filter(({ type }) => type === 'assistant/message');
  return messages.map(({ data }) => textOf(data.message)).join('\n\n');
}
