import type { Caller } from '../../conversation/types.js';
import type { Session } from './host.js';
import type { Plugin } from './types.js';

/** DSH gives each subagent a session of its own, with its own count of turns. Here it is part of its root's. */
export function callerOf(plugin: Plugin, session: Session): Caller {
  const { id, origin, cwd = process.cwd() } = session.header;
  const turn = session.events.findLast(({ type }) => type === 'turn/start')?.data.turn ?? 0;
  const subagent = origin === 'subagent' ? id : undefined;
  return {
    home: plugin.home,
    agent: 'dsh',
    session: rootOf(plugin, session),
    subagent,
    turn: subagent ? `${subagent}-${turn}` : String(turn),
    cwd,
    project: cwd,
    temporaryFolders: [],
  };
}

function rootOf(plugin: Plugin, { header: { id, origin, parentSession } }: Session): string {
  if (origin !== 'subagent' || !parentSession) return id;
  const parent = plugin.ctx.get('agents')?.get(parentSession);
  return parent ? rootOf(plugin, parent.session) : parentSession;
}
