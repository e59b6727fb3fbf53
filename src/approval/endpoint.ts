import { tryParse } from '../text/quietly.js';
import type { Model, Prompt, ReviewerSettings } from './types.js';

interface Reply {
  choices?: { message?: { content?: unknown } }[];
  content?: { type?: string; text?: unknown }[];
  usage?: Record<string, unknown>;
}

interface Api {
  path: string;
  headers(key: string | undefined): Record<string, string>;
  body(prompt: Prompt): object;
  text(reply: Reply): unknown;
  usage: [input: string, output: string];
}

const APIS: Record<Exclude<ReviewerSettings['api'], 'host'>, Api> = {
  openai: {
    path: '/chat/completions',
    headers: (key) => ({ ...(key && { authorization: `Bearer ${key}` }) }),
    // No limit on tokens: compatible servers disagree about its name, and some refuse the other one.
    body: ({ system, user }) => ({
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
    }),
    text: ({ choices }) => choices?.[0]?.message?.content,
    usage: ['prompt_tokens', 'completion_tokens'],
  },
  anthropic: {
    path: '/v1/messages',
    headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) }),
    body: ({ system, user, maxTokens }) => ({
      system,
      max_tokens: maxTokens,
      messages: [{ role: 'user', content: user }],
    }),
    text: ({ content }) => content?.find(({ type }) => type === 'text')?.text,
    usage: ['input_tokens', 'output_tokens'],
  },
};

/** The model behind the endpoint that the user has configured, if there is one. */
export function endpointModel({ api: name, url = '', model, keyVariable }: ReviewerSettings): Model | undefined {
  if (name === 'host') return undefined;
  const api = APIS[name];
  return async (prompt, signal) => {
    const key = keyVariable && process.env[keyVariable]?.trim();
    if (keyVariable && !key) throw new Error(`${keyVariable} is not set in the agent's environment`);
    const response = await fetch(address(url, api.path), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...api.headers(key) },
      body: JSON.stringify({ model, ...api.body(prompt) }),
      // A redirect could carry the key to another host.
      redirect: 'manual',
      signal,
    }).catch((error: { cause?: NodeJS.ErrnoException }) => {
      throw new Error(`cannot reach the endpoint (${error.cause?.code ?? error.cause?.message ?? 'invalid request'})`);
    });
    const body = await response.text();
    if (!response.ok) throw new Error(`the endpoint answered with status ${response.status}`);
    const reply: Reply = tryParse(body) ?? {};
    const text = api.text(reply);
    const [input = 0, output = 0] = api.usage.map((field) => Number(reply.usage?.[field]) || 0);
    return { text: typeof text === 'string' ? text : '', tokens: reply.usage && { input, output } };
  };
}

/** People give the base address or the whole one, with or without the version. */
function address(url: string, path: string): URL {
  const target = new URL(url);
  const base = target.pathname.replace(/\/+$/, '');
  if (!base.endsWith(path)) target.pathname = (path.startsWith('/v1/') ? base.replace(/\/v1$/, '') : base) + path;
  return target;
}
