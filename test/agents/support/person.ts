// Each agent with a person in front of it, who gives `answers` to its prompts in turn and refuses the rest:
//
//   const { told, prompts, notices } = await agent.play(box, [agent.request('make')], { answers: [true] });
//
// `prompts` has the text of each prompt, and `notices` all else that the person was shown.
import path from 'node:path';
import { listCodexHooks } from '../../../src/adapters/codex/probe.js';
import { hasRuntime } from '../../../src/install/runtime.js';
import { claude, messagesApi } from './claude.js';
import { codex, MODELS, offline, responsesApi } from './codex.js';
import { dsh } from './dsh.js';
import { HOST_BIN } from './hosts.js';
import { jsonLines, PROMPT, playTo } from './process.js';

/** Speaks the protocol of Claude Code's SDK. */
export const attendedClaude = {
  id: 'claude',
  request: (shell) => ({ shell }),

  async play(box, steps, { answers = [], settings = {}, ...options } = {}) {
    const prompts = [];
    const argv = [
      ...[
        '--print',
        '--input-format',
        'stream-json',
        '--output-format',
        'stream-json',
        '--verbose',
        '--include-hook-events',
      ],
      ...['--permission-mode', 'default', '--permission-prompt-tool', 'stdio', '--settings', JSON.stringify(settings)],
    ];
    const run = await playTo(messagesApi(box), steps, options, (url) => {
      const child = claude.command(box, argv, { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'scripted' }, 'pipe');
      let [open, hookOutput] = [];
      return converse(child, { type: 'user', message: { role: 'user', content: PROMPT } }, (message, send) => {
        if (message.request?.subtype === 'can_use_tool') open = message;
        if (message.subtype === 'hook_response' && message.hook_event === 'PermissionRequest')
          hookOutput = message.stdout;
        if (message.type === 'user') [open, hookOutput] = [];
        // The prompt opens while the hook still runs, and closes if the hook decides. A person is slower than that.
        const isTheirs = hookOutput === undefined ? !hasRuntime(box.store) : !hookOutput.includes('"decision"');
        if (open && isTheirs) {
          const { request, request_id } = open;
          const response = answers[prompts.push(JSON.stringify(request)) - 1]
            ? { behavior: 'allow', updatedInput: request.input }
            : { behavior: 'deny', message: 'The person refused.' };
          send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
          [open, hookOutput] = [];
        }
        return message.type === 'result';
      });
    });
    // A terminal would also get the sequences that hooks ask for.
    const notices = jsonLines(run.stdout).flatMap(({ subtype, content, stdout = '' }) =>
      subtype === 'informational'
        ? content
        : jsonLines(stdout).flatMap(({ terminalSequence }) => terminalSequence ?? []),
    );
    return { ...run, prompts, notices: JSON.stringify(notices) };
  },
};

/** Speaks the protocol of Codex's app server. */
export const attendedCodex = {
  id: 'codex',
  request: (shell) => ({ shell, input: { sandbox_permissions: 'require_escalated', justification: 'A step' } }),

  async play(box, steps, { answers = [], policy = 'on-request', ...options } = {}) {
    await trustHooks(box);
    const prompts = [];
    const thread = { cwd: box.project, model: MODELS.direct, approvalPolicy: policy, sandbox: 'workspace-write' };
    const run = await playTo(responsesApi(false), steps, options, (url) => {
      const config = Object.entries(offline(url)).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]);
      const child = codex.command(box, ['app-server', ...config], {}, 'pipe');
      const hello = { id: 'hello', method: 'initialize', params: { clientInfo: { name: 'person', version: '1' } } };
      return converse(child, hello, ({ id, method, params, result, error }, send) => {
        if (error) throw new Error(`${id}: ${error.message}`);
        if (id === 'hello') send({ method: 'initialized' }, { id: 'thread', method: 'thread/start', params: thread });
        if (id === 'thread') {
          const turn = { threadId: result.thread.id, input: [{ type: 'text', text: PROMPT }] };
          send({ id: 'turn', method: 'turn/start', params: turn });
        }
        if (method?.endsWith('/requestApproval'))
          send({ id, result: { decision: answers[prompts.push(JSON.stringify(params)) - 1] ? 'accept' : 'decline' } });
        return method === 'turn/completed';
      });
    });
    const hookRuns = jsonLines(run.stdout).filter(({ method }) => method === 'hook/completed');
    return { ...run, prompts, notices: JSON.stringify(hookRuns.flatMap(({ params }) => params.run.entries)) };
  },
};

/** The headless profile has nobody to ask, so a plugin takes the place of the web page. `asksAbout` names tools. */
export const attendedDsh = {
  id: 'dsh',
  request: (shell) => ({ shell, input: { sandbox_permissions: 'danger-full-access', justification: 'A step' } }),

  async play(box, steps, { answers = [], asksAbout = [], settings = [], ...options } = {}) {
    const plugin = box.write(
      path.join(box.root, 'person.mjs'),
      `const [answers, asksAbout] = ${JSON.stringify([answers, asksAbout])};
      export function apply(ctx) {
        ctx.on('tools/pre-execute', ({ name }, next) => (asksAbout.includes(name) ? { kind: 'ask' } : next()));
        ctx.on('approval/request', ({ toolName, reason }) => {
          console.error(JSON.stringify({ toolName, reason }));
          return answers.shift() ? 'allowed-once' : 'rejected';
        });
      }`,
    );
    const rows = [...settings, { insert: [{ id: 'person', name: plugin }] }];
    const run = await dsh.play(box, steps, { ...options, settings: rows });
    return { ...run, prompts: jsonLines(run.stderr).map((prompt) => JSON.stringify(prompt)), notices: run.stderr };
  },
};

/** Exchanges lines of JSON with a process until `react` returns true, and gives its result. */
async function converse(child, opening, react) {
  const send = (...messages) => child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  send(opening);
  for await (const line of child) if (jsonLines(line).some((message) => react(message, send))) child.stdin.end();
  return child;
}

/** What "trust all" writes at "Hooks need review". */
async function trustHooks({ home, project, env, write }) {
  const { hooks } = await listCodexHooks(path.join(HOST_BIN, 'codex'), project, env);
  const trust = hooks.map(({ key, currentHash }) => `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  write(`${home}/.codex/config.toml`, trust.join(''));
}
