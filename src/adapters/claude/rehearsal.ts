import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Reply } from '../../conversation/types.js';
import { readText } from '../../receipts/files.js';
import { layout } from '../../receipts/layout.js';
import { quote } from '../../shell/quote.js';
import { tryParse } from '../../text/quietly.js';
import { type HookOutput, textAt } from '../protocol.js';

export interface Stage {
  /** A STALEGREEN_HOME with the runtime in it. */
  home: string;
  project: string;
  env: NodeJS.ProcessEnv;
  /** The shell in which the agent's commands run. */
  shell?: string;
  /** The command line of a hook, by name. By default it runs the glue in `home`. */
  hookCommand?(hook: string): string;
}

export interface CallResult extends Reply {
  output: string;
  status: number;
}

/** Plays Claude Code's part in a conversation, against the real hooks and recorder. For the demo and self-tests. */
export class Rehearsal {
  readonly session: string = randomUUID();
  readonly #stage: Stage;
  readonly #envFile: string;
  #turn = '';
  #wasBlocked = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#envFile = join(stage.home, `${this.session}.env`);
    this.hook('session', { hook_event_name: 'SessionStart', source: 'startup' });
    this.prompt();
  }

  prompt(text = ''): void {
    this.#turn = randomUUID();
    this.#wasBlocked = false;
    this.hook('prompt', { hook_event_name: 'UserPromptSubmit', prompt: text });
  }

  /** The agent runs a shell command. */
  run(command: string): CallResult {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: randomUUID() };
    const denial = specific(
      this.hook('before-shell', { hook_event_name: 'PreToolUse', ...call }),
      'permissionDecisionReason',
    );
    if (denial) return { output: '', status: 1, toAgent: denial };
    const ran = this.#spawn(this.#stage.shell ?? 'bash', `exec 2>&1\n${this.script(command)}`);
    const [output, status] = [ran.stdout, ran.status ?? 1];
    const ending =
      status === 0
        ? { hook_event_name: 'PostToolUse', tool_response: { stdout: output, stderr: '', interrupted: false } }
        : { hook_event_name: 'PostToolUseFailure', error: `Exit code ${status}\n${output}` };
    const answer = this.hook('after-shell', { ...call, ...ending });
    return { output, status, toAgent: specific(answer, 'additionalContext'), toPerson: answer.systemMessage };
  }

  /** The agent tries to end its turn. `toAgent` is the block, if any. */
  say(message: string): Reply {
    const stop = { hook_event_name: 'Stop', stop_hook_active: this.#wasBlocked, last_assistant_message: message };
    const { reason, systemMessage } = this.hook('stop', stop);
    this.#wasBlocked ||= reason !== undefined;
    return { toAgent: reason, toPerson: systemMessage };
  }

  /** What the agent hands to its shell for a command. */
  script(command: string): string {
    return `${readText(this.#envFile) ?? ''}\neval ${quote(command)}`;
  }

  hook(name: string, fields: object): HookOutput {
    const { home, project, hookCommand } = this.#stage;
    const command =
      hookCommand?.(name) ?? `exec sh ${quote(layout.runtime(home))}/hook.sh ${quote(home)} claude ${name}`;
    const payload = { session_id: this.session, cwd: project, prompt_id: this.#turn, ...fields };
    return tryParse(this.#spawn('sh', command, JSON.stringify(payload)).stdout) ?? {};
  }

  #spawn(shell: string, script: string, input?: string): { stdout: string; status: number | null } {
    const { project, env } = this.#stage;
    const own = { CLAUDE_ENV_FILE: this.#envFile, CLAUDE_PROJECT_DIR: project, CLAUDE_CODE_SESSION_ID: this.session };
    const stdio: ['ignore' | 'pipe', 'pipe', 'ignore'] = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'ignore'];
    const ran = spawnSync(shell, ['-c', script], {
      cwd: project,
      env: { ...env, ...own },
      input,
      stdio,
      encoding: 'utf8',
    });
    if (ran.error) throw ran.error;
    return ran;
  }
}

function specific({ hookSpecificOutput }: HookOutput, key: string): string | undefined {
  return textAt(hookSpecificOutput, key);
}
