import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { chatApi, startProfile } from './dsh.js';
import { startModel } from './model.js';
import { PROMPT } from './process.js';

/** DSH's web profile, driven through the calls that its page makes. */
export const dshWeb = {
  id: 'dsh',

  /** One turn. Beside the options of `startProfile`: `preset` names an agent preset, `resume` a stored session. */
  async play(box, steps, options = {}) {
    const web = await startWeb(box, steps, options);
    const session = options.resume ?? (await web.createSession(options.preset));
    const events = await web.turn(session);
    return { ...(await web.stop()), events, session };
  },
};

export async function startWeb(box, steps, options = {}) {
  const model = await startModel(chatApi(options.codeMode), steps, options.aside);
  const server = startProfile(box, model.url, 'web', ['--no-open', '--host', '127.0.0.1', '--port', '0'], options);
  onTestFinished(() => void server.kill());
  const url = await announcedUrl(server);

  const call = async (method, payload, route = '/api') => {
    const response = await fetch(`${url}${route}/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    });
    const { result } = await response.json();
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`);
    return result.value;
  };
  const history = async (sessionId) => (await call('session.history', { sessionId })).events.map(({ event }) => event);
  const lastEnd = (events) => events.findLast(({ type }) => type === 'turn/end')?.seq;

  return {
    url,
    call,
    history,
    createSession: async (agentPreset) => (await call('session.create', { cwd: box.project, agentPreset })).sessionId,
    /** Sends a prompt, waits until the turn has ended, and returns the session's events. */
    async turn(sessionId, text = PROMPT) {
      let events = await history(sessionId);
      const before = lastEnd(events);
      await call('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] });
      for (; lastEnd(events) === before; events = await history(sessionId)) await sleep(200);
      return events;
    },
    async stop() {
      server.kill('SIGTERM');
      const { stdout, stderr } = await server;
      return { ...model.finish(), stdout, stderr };
    },
  };
}

function announcedUrl(server) {
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(chunk) ?? [];
      if (url) resolve(url);
    });
    server.then(({ stderr }) => reject(new Error(`dsh web ended: ${stderr}`)));
  });
}
