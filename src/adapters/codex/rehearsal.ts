import { randomUUID } from 'node:crypto';
import { execaSync } from 'execa';
import type { Actor, Stage } from '../../install/doctor/types.js';
import type { CommandFor } from '../../install/hooks-file.js';
import { tryParse } from '../../text/quietly.js';
import { textAt } from '../protocol.js';

interface Answer {
  reason?: string;
  hookSpecificOutput?: { updatedInput?: unknown };
}

/** Plays Codex's part in one turn, against the real hooks and recorder. */
export function rehearseCodex({ project, env, shell }: Stage, commandFor: CommandFor): Actor {
  const turn = { session_id: randomUUID(), turn_id: randomUUID(), cwd: project };
  const runInShell = (script: string, variables: NodeJS.ProcessEnv, input = '') =>
    execaSync(shell, ['-c', script], {
      cwd: project,
      env: { ...env, ...variables },
      extendEnv: false,
      input,
      reject: false,
    }).stdout;
  const hook = (name: string, fields: object): Answer =>
    tryParse(runInShell(commandFor(name), {}, JSON.stringify({ ...turn, ...fields }))) ?? {};

  hook('prompt', { hook_event_name: 'UserPromptSubmit', prompt: '' });
  return {
    run(original) {
      const call = { tool_name: 'Bash', tool_use_id: randomUUID() };
      const answer = hook('before-shell', {
        hook_event_name: 'PreToolUse',
        ...call,
        tool_input: { command: original },
      });
      const command = textAt(answer.hookSpecificOutput?.updatedInput, 'command') ?? original;
      const output = runInShell(command, { CODEX_TOOL_CALL_ID: call.tool_use_id, CODEX_SESSION_ID: turn.session_id });
      hook('after-shell', { hook_event_name: 'PostToolUse', ...call, tool_input: { command }, tool_response: output });
    },
    say: (message) => ({ toAgent: hook('stop', { hook_event_name: 'Stop', last_assistant_message: message }).reason }),
  };
}
