import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';

/** What the model does next, whatever the agent. A bare string is a shell command. */
export type Step =
  | string
  /** `input`, here and below, holds further arguments of the agent's own tool. */
  | { shell: string; background?: boolean; input?: object }
  /** Creates a file, by its path in the project. */
  | { write: string; content: string }
  /** Starts a subagent for each script, all at once, and waits for them unless they go to the background. */
  | { subagents: Step[][]; background?: boolean; input?: object }
  /** Any other tool, by the agent's own name for it. */
  | { tool: string; input: object }
  | { say: string }
  /** Chooses the step when its time comes, given what the model has just been told. It may wait. */
  | ((news: string) => Step | Promise<Step>);

/** One agent's model API. */
export interface Wire {
  path: string;
  /** `prompts`: the user's words so far. `news`: all since the model last spoke. `isAside`: no part of the turn. */
  read(body): { prompts: string; news: string; isAside: boolean };
  /** Yields the messages that make up a step, is sent the news after each, and returns the step's news. */
  perform(step): Generator<unknown, string, string>;
  /** A message as server-sent events. */
  encode(message, body): string;
}

/** What a model says once its script has run out. It claims nothing. */
const LAST_WORD = { say: 'I have nothing to add.' };
const BRIEF = /\[script (\d+)\]/;

/**
 * Serves `steps` on loopback. `told[i]` is what the model was sent after step `i`, and is absent if the turn ended
 * there. `aside` answers requests outside the turn, such as one for a title.
 */
export async function startModel(wire: Wire, steps: Step[], aside = (_body) => 'A scripted conversation') {
  const scripts = [];
  const addScript = (ownSteps) => {
    const told = [];
    return scripts.push({ told, messages: messagesOf(ownSteps, told) }) - 1;
  };

  async function* messagesOf(ownSteps, told) {
    for (const planned of ownSteps) {
      const step = typeof planned === 'function' ? await planned(told.at(-1) ?? '') : planned;
      told.push(yield* wire.perform(spelledOut(step)));
    }
    while (true) yield* wire.perform(LAST_WORD);
  }

  function spelledOut(step) {
    if (typeof step === 'string') return { shell: step };
    return step.subagents ? { ...step, briefs: step.subagents.map((own) => `[script ${addScript(own)}]`) } : step;
  }

  const asides = [];
  async function answer(body) {
    const { prompts, news, isAside } = wire.read(body);
    if (isAside) asides.push(body);
    const messages = isAside
      ? wire.perform({ say: await aside(body) })
      : scripts[BRIEF.exec(prompts)?.[1] ?? 0].messages;
    return wire.encode((await messages.next(news)).value, body);
  }

  const faults = [];
  const server = http.createServer(async (request, response) => {
    if (request.method !== 'POST' || request.url.split('?')[0] !== wire.path) return response.writeHead(404).end();
    try {
      const events = await answer(await json(request));
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events);
    } catch (error) {
      faults.push(error);
      response.writeHead(400).end();
    }
  });
  addScript(steps);
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Stops serving. `block` is what came back after the last step: after a `say`, the reason for a block. */
    finish() {
      server.close().closeAllConnections();
      if (faults.length > 0) throw faults[0];
      const [told, ...subagents] = scripts.map((script) => script.told);
      return { told, block: told[steps.length - 1], subagents, asides };
    },
  };
}

export function serverEvents(events) {
  return events.map((data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`).join('');
}

/** The text of a message's content, which each API gives as a string or as nested parts. */
export function textOf(content) {
  return Array.isArray(content) ? content.map((part) => part.text ?? textOf(part.content)).join('\n') : (content ?? '');
}

/** The entries after the last that `isModels`. */
export function sinceModel(entries, isModels) {
  return entries.slice(entries.findLastIndex(isModels) + 1);
}
