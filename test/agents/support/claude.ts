import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { HOST_BIN } from './hosts.js';
import { serverEvents, sinceModel, textOf } from './model.js';
import { jsonLines, launch, PROMPT, playTo } from './process.js';

const ALLOW_ALL = { permissions: { allow: ['Bash', 'Write'] } };
const USAGE = { input_tokens: 1, output_tokens: 1 };

export const claude = {
  id: 'claude',

  /** Runs the program with `args` and no model. */
  command: (box, args, env = {}, stdin = 'ignore') =>
    launch(
      box,
      [path.join(HOST_BIN, 'claude'), ...args],
      {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_TMPDIR: box.tmp,
        DISABLE_AUTOUPDATER: '1',
        ...env,
      },
      stdin,
    ),

  /** `mode` is a permission mode. `settings` is laid over the home's settings.json. */
  async play(box, steps, { mode = 'default', settings = ALLOW_ALL, args = [], env = {}, resume, ...options } = {}) {
    const argv = [
      ...['--print', PROMPT, '--output-format', 'stream-json', '--verbose'],
      ...['--permission-mode', mode, '--settings', JSON.stringify(settings)],
      ...(resume ? ['--resume', resume] : []),
      ...args,
    ];
    const run = await playTo(messagesApi(box), steps, options, (url) =>
      claude.command(box, argv, { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'scripted', ...env }),
    );
    const events = jsonLines(run.stdout);
    return { ...run, events, session: events[0]?.session_id };
  },
};

export function messagesApi({ project }) {
  const use = (name, input) => ({ type: 'tool_use', id: `toolu_${randomUUID()}`, name, input });
  const blocksOf = ({ shell, background, write, content, briefs, tool, input, say }) => {
    if (shell) return [use('Bash', { command: shell, run_in_background: background, ...input })];
    if (write) return [use('Write', { file_path: path.resolve(project, write), content })];
    if (briefs)
      return briefs.map((prompt) =>
        use('Agent', { prompt, description: 'Help', run_in_background: Boolean(background), ...input }),
      );
    return [tool ? use(tool, input) : { type: 'text', text: say }];
  };
  return {
    path: '/v1/messages',
    read: ({ messages, tools }) => ({
      isAside: !tools?.length,
      prompts: textOf(messages[0].content),
      news: textOf(sinceModel(messages, ({ role }) => role === 'assistant')),
    }),
    *perform(step) {
      return yield blocksOf(step);
    },
    encode: (blocks, { model }) =>
      serverEvents([
        {
          type: 'message_start',
          message: { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage: USAGE },
        },
        ...blocks.flatMap(blockEvents),
        { type: 'message_delta', delta: { stop_reason: blocks[0].name ? 'tool_use' : 'end_turn' }, usage: USAGE },
        { type: 'message_stop' },
      ]),
  };
}

function blockEvents({ text, input, ...block }, index) {
  const [empty, delta] = input
    ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(input) }]
    : [{ text: '' }, { type: 'text_delta', text }];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}
