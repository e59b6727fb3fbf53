import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { DSH_SCRIPT, HOST_BIN } from './hosts.js';
import { serverEvents, sinceModel, textOf } from './model.js';
import { launch, PROMPT, playTo } from './process.js';

export const dsh = {
  id: 'dsh',

  /** Runs the program with `args` and no model. */
  command: (box, args, env = {}) =>
    launch(box, [path.join(HOST_BIN, 'node'), DSH_SCRIPT, ...args], { DSH_TELEMETRY_DISABLED: '1', ...env }),

  /** The headless profile, which cannot resume. For the options see `startProfile`. */
  play: (box, steps, options = {}) =>
    playTo(chatApi(options.codeMode), steps, options, (url) => startProfile(box, url, 'headless', [PROMPT], options)),
};

/** `mode` is a permission mode. `settings` lists the rows of one more patch file. `plugin` is one more plugin's source. */
export function startProfile(box, url, profile, ownArgs, options) {
  const { mode = 'workspace-write', settings = [], args = [], env = {}, codeMode, plugin } = options;
  const rows = plugin ? [{ insert: [{ id: 'other', name: box.write(path.join(box.root, 'other.mjs'), plugin) }] }] : [];
  const patch = box.write(path.join(box.root, 'settings.patch.yml'), JSON.stringify([...settings, ...rows]));
  return dsh.command(box, ['--profile', profile, '--patch', patch, ...args, ...ownArgs], {
    DEEPSEEK_API_KEY: 'scripted',
    DEEPSEEK_BASE_URL: url,
    DEEPSEEK_SEARCH_BASE_URL: url,
    DSH_PERMISSION_MODE: mode,
    ...(codeMode && { DSH_TOOLS_MODE: 'code' }),
    ...env,
  });
}

export function chatApi(codeMode) {
  const call = (name, input) => ({
    id: `call_${randomUUID()}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  });
  const use = (name, input) =>
    codeMode && name !== 'run_code'
      ? call('run_code', { code: `return await tools.${name}(${JSON.stringify(input)});`, description: 'A step' })
      : call(name, input);
  const callsOf = ({ shell, background, write, content, briefs, tool, input }) => {
    if (shell) return [use('bash', { command: shell, description: 'A step', run_in_background: background, ...input })];
    if (write) return [use('write', { file_path: write, content })];
    if (briefs)
      return briefs.map((prompt) =>
        use('subagent', { prompt, description: 'Help', run_in_background: Boolean(background), ...input }),
      );
    return [use(tool, input)];
  };
  return {
    path: '/chat/completions',
    read: ({ messages, tools }) => ({
      isAside: !tools?.length,
      prompts: textOf(messages.filter(({ role }) => role === 'user')),
      news: textOf(sinceModel(messages, ({ role }) => role === 'assistant')),
    }),
    *perform(step) {
      return yield step.say
        ? { content: step.say }
        : { tool_calls: callsOf(step).map((one, index) => ({ index, ...one })) };
    },
    encode: (message) =>
      `${serverEvents([
        { choices: [{ index: 0, delta: { role: 'assistant', ...message } }] },
        {
          choices: [{ index: 0, delta: {}, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' }],
          usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
        },
      ])}data: [DONE]\n\n`,
  };
}
