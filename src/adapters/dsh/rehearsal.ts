import { randomUUID } from 'node:crypto';
import { execa } from 'execa';
import type { Actor, Stage } from '../../install/doctor/types.js';
import { textAt } from '../protocol.js';
import type { Agent, Context, Events, Execution, Message, SessionEvent, ToolResult } from './host.js';
import { pluginUrl } from './install.js';

const TURN = 1;
/** The build turns each `import()` that it can see into a `require`, which cannot load the plugin. */
const importModule = new Function('url', 'return import(url)');

/** Plays DSH's part in one turn, against the real plugin and recorder. */
export async function rehearseDsh(stage: Stage): Promise<Actor> {
  const { ctx, listenerOf, unload } = makeHost();
  const plugin: typeof import('./plugin.js') = await importModule(pluginUrl(stage.home));
  plugin.apply(ctx, { home: stage.home });

  const events: SessionEvent[] = [{ type: 'turn/start', data: { turn: TURN } }];
  const steers: Message[] = [];
  const agent: Agent = {
    session: { header: { id: randomUUID(), cwd: stage.project }, events, append() {} },
    steer: (message) => steers.push(message),
  };
  return {
    run(command) {
      events.push({ type: 'tool/call', data: { turn: TURN } });
      const execution = {
        callId: randomUUID(),
        name: 'bash',
        arguments: { command },
        agent,
        signal: new AbortController().signal,
      };
      return listenerOf('tools/execute')?.(execution, () => runBash(execution, stage));
    },
    async say(text) {
      events.push({ type: 'assistant/message', data: { turn: TURN, message: { content: [{ type: 'text', text }] } } });
      await listenerOf('agent/turn-stopping')?.({ agent, turn: TURN });
      return { toAgent: steers.pop()?.content[0]?.text };
    },
    leave: unload,
  };
}

/** A profile with no optional services, which keeps the plugin's first listener for each event. */
function makeHost() {
  const listeners: Partial<Events> = {};
  const cleanUps: (() => void)[] = [];
  const ctx: Context = {
    on(name, listener) {
      listeners[name] ??= listener;
    },
    get: () => undefined,
    inject() {},
    effect: (start) => cleanUps.push(start()),
  };
  return {
    ctx,
    listenerOf: <Name extends keyof Events>(name: Name) => listeners[name],
    unload() {
      for (const cleanUp of cleanUps) cleanUp();
    },
  };
}

async function runBash(execution: Execution, { project, env }: Stage): Promise<ToolResult> {
  const options = { cwd: project, env, extendEnv: false, stdin: 'ignore', reject: false } as const;
  const {
    exitCode = null,
    stdout,
    stderr,
  } = await execa('bash', ['-c', textAt(execution.arguments, 'command') ?? ''], options);
  return {
    isError: false,
    content: [],
    value: { exitCode, timedOut: false, stdout: { text: stdout }, stderr: { text: stderr } },
  };
}
