import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { settingsMaps } from '../../src/adapters/settings-maps.js';
import { answer } from '../../src/approval/engine.js';
import { addRule } from '../../src/approval/rules.js';
import { loadApprovalSettings } from '../../src/approval/settings.js';
import { makeSandbox } from '../support/sandbox.js';

/** Harmless, and dangerous only because the settings say so. */
export const STAND_IN = 'touch boom';
export const PASS = { verdict: 'pass', risk: 'low', authorized: false, reason: 'routine' };
export const OBJECTION = { verdict: 'deny', risk: 'medium', authorized: false, reason: 'nobody asked for this' };

export function configure(box, approval) {
  box.write(`${box.store}/config.json`, JSON.stringify({ approval: { dangerousPrefixes: [STAND_IN], ...approval } }));
}

/** The engine in this process, with a scratch home. */
export function makePolicy(approval = {}, files = {}) {
  const box = makeSandbox({ files, git: false });
  vi.stubEnv('HOME', box.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  configure(box, { mode: 'review', ...approval });
  const origin = { home: box.store, agent: 'claude', session: 'one', project: box.project };
  const request = (action) => ({
    origin,
    action: {
      tool: 'Tool',
      cwd: box.project,
      ...(typeof action === 'string' ? { kind: 'shell', command: action } : action),
    },
    ...loadApprovalSettings(box.store),
  });
  const ask = (action, host = {}) => answer(request(action), { settingsMaps: settingsMaps(box.env), ...host });
  /** As `allow by read-only`. */
  const verdict = async (action, host = {}) => {
    const { decision, by } = await ask(action, host);
    return `${decision} by ${by}`;
  };
  const rule = (list, kind, pattern, fields = {}) =>
    addRule(box.store, { list, kind, pattern, project: box.project, source: 'command', ...fields });
  return { ...box, request, ask, verdict, rule };
}

/** A model endpoint on loopback. `reply` is the model's text, an opinion, or a function that writes the response. */
export async function startReviewer(reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    if (typeof reply === 'function') return reply(response);
    const text = typeof reply === 'string' ? reply : JSON.stringify(reply);
    const body = request.url.endsWith('/messages')
      ? { content: [{ type: 'text', text }], usage: { input_tokens: 120, output_tokens: 30 } }
      : { choices: [{ message: { content: text } }], usage: { prompt_tokens: 120, completion_tokens: 30 } };
    response.end(JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const settings = { api: 'openai', url: `http://127.0.0.1:${server.address().port}/v1`, model: 'scripted' };
  return { requests, settings, close };
}
