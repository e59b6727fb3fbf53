import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { HOST_BIN } from './hosts.js';
import { serverEvents, sinceModel, textOf } from './model.js';
import { jsonLines, launch, PROMPT, playTo } from './process.js';

/** Codex decides by the model's name whether tools are called directly or from JavaScript cells. */
export const MODELS = { direct: 'gpt-5.5', cells: 'gpt-6.1-sol' };

export const offline = (url) => ({
  check_for_update_on_startup: false,
  web_search: 'disabled',
  'analytics.enabled': false,
  'feedback.enabled': false,
  model_provider: 'scripted',
  'model_providers.scripted.name': 'scripted',
  'model_providers.scripted.base_url': url,
  'model_providers.scripted.request_max_retries': 0,
  'model_providers.scripted.stream_max_retries': 0,
});

export const codex = {
  id: 'codex',

  /** Runs the program with `args` and no model. */
  command: (box, args, env = {}, stdin = 'ignore') => launch(box, [path.join(HOST_BIN, 'codex'), ...args], env, stdin),

  /**
   * `mode` is a sandbox mode. `settings` maps dotted keys of config.toml to plain values.
   * With `reviewHooks`, only the hooks that config.toml trusts will run.
   */
  async play(box, steps, { mode = 'workspace-write', settings = {}, args = [], env = {}, ...options } = {}) {
    const { resume, codeMode, reviewHooks } = options;
    const run = await playTo(responsesApi(codeMode), steps, options, (url) => {
      const config = {
        ...offline(url),
        model: codeMode ? MODELS.cells : MODELS.direct,
        sandbox_mode: mode,
        ...settings,
      };
      const argv = [
        ...['exec', ...(resume ? ['resume', resume] : []), '--json', '--skip-git-repo-check'],
        ...Object.entries(config).flatMap(([key, value]) => ['--config', `${key}=${JSON.stringify(value)}`]),
        ...(reviewHooks ? [] : ['--dangerously-bypass-hook-trust']),
      ];
      return codex.command(box, [...argv, ...args, PROMPT], env);
    });
    const events = jsonLines(run.stdout);
    return { ...run, events, session: events[0]?.thread_id };
  },
};

export function responsesApi(codeMode) {
  const call = (name, input, namespace) => ({
    call_id: `call_${randomUUID()}`,
    name,
    namespace,
    ...(typeof input === 'string'
      ? { type: 'custom_tool_call', input }
      : { type: 'function_call', arguments: JSON.stringify(input) }),
  });
  const use = (name, input) =>
    codeMode ? call('exec', `text(await tools.${name}(${JSON.stringify(input)}));`) : call(name, input);
  const itemOf = ({ shell, background, write, content, tool, input, say }) => {
    if (shell) return use('exec_command', { cmd: shell, yield_time_ms: background ? 250 : 30_000, ...input });
    if (write) return use('apply_patch', patchAdding(write, content));
    if (tool) return use(tool, input);
    return {
      type: 'message',
      role: 'assistant',
      id: `msg_${randomUUID()}`,
      content: [{ type: 'output_text', text: say }],
    };
  };
  const textIn = (items) => items.map((item) => textOf(item.output ?? item.content)).join('\n');
  return {
    path: '/responses',
    read: ({ input }) => ({
      isAside: false,
      prompts: textIn(input.filter(({ role }) => role === 'user')),
      news: textIn(sinceModel(input, ({ role, type }) => role === 'assistant' || type?.endsWith('_call'))),
    }),
    *perform(step) {
      if (!step.briefs) return yield [itemOf(step)];
      const started = yield step.briefs.map((message) => call('spawn_agent', { message }, 'multi_agent_v1'));
      if (step.background) return started;
      const ids = jsonLines(started).flatMap(({ agent_id }) => agent_id ?? []);
      return yield ids.map((id) => call('wait_agent', { targets: [id], timeout_ms: 120_000 }, 'multi_agent_v1'));
    },
    encode: (items) =>
      serverEvents([
        ...items.map((item) => ({ type: 'response.output_item.done', item })),
        { type: 'response.completed', response: { id: `resp_${randomUUID()}` } },
      ]),
  };
}

function patchAdding(file, content) {
  return `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`;
}
