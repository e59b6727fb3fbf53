import { numberIn, textOf } from '../../history/rows.js';
import type { FileEdit, Happening, Report } from '../../history/types.js';

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  is_error?: boolean;
  content?: unknown;
}

export interface ToolResult {
  stdout?: string;
  stderr?: string;
  interrupted?: boolean;
  backgroundTaskId?: string;
  /** Either is set when a status other than 0 is not treated as an error, as with grep. */
  exitMeaning?: string;
  returnCodeInterpretation?: string;
}

const SHELL_TOOLS = new Set(['Bash', 'PowerShell']);
const EDIT_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const POLL_TOOLS = new Set(['TaskOutput', 'BashOutput']);
const KILL_TOOLS = new Set(['TaskStop', 'KillShell', 'KillBash']);

const EXIT_CODE = /^(?:Error: )?Exit code (\d+)\n?/;
const REFUSAL =
  /^<tool_use_error>|^The user doesn't want|^Permission |permission to|requires? approval|hook|denied by/i;
const CUT_SHORT = /^(?:Error: )?Command timed out|\[Request interrupted by user|<error>Command was aborted/;
const BACKGROUND_ID = /^Command [^\n]{0,100}background[^\n]{0,20}ID: (\w+)/;
const TASK_STATES: Record<string, Report['state']> = {
  completed: 'finished',
  failed: 'finished',
  killed: 'interrupted',
  stopped: 'interrupted',
};

/** What a result is awaited for: a shell call's own, a look at a background call, or whether an edit failed. */
type Awaited = { kind: 'shell'; alsoReads?: string } | { kind: 'poll' | 'log'; of: string } | { kind: 'edit' };

/** Pairs Claude Code's tool calls with their results, and background tasks with their calls. */
export class ToolCalls {
  private readonly awaited = new Map<string, Awaited>();
  private readonly callOfTask = new Map<string, string>();

  /** Most results are files that were read. */
  awaits(line: Buffer): boolean {
    for (const id of this.awaited.keys()) if (line.includes(id)) return true;
    return false;
  }

  called({ id, name = '', input = {} }: Block, cwd: string): Happening[] {
    const call = textOf(id);
    const taskCall = this.callOfTask.get(textOf(input.task_id ?? input.bash_id ?? input.shell_id));
    if (SHELL_TOOLS.has(name)) {
      const command = textOf(input.command);
      this.awaited.set(call, { kind: 'shell', alsoReads: this.callLoggedIn(command) });
      return [{ kind: 'start', call, command, cwd }];
    }
    if (EDIT_TOOLS.has(name)) {
      this.awaited.set(call, { kind: 'edit' });
      return [{ kind: 'edit', call, cwd, files: [fileEditOf(name, input)] }];
    }
    if (taskCall && KILL_TOOLS.has(name)) return [{ kind: 'report', call: taskCall, state: 'interrupted' }];
    if (taskCall && POLL_TOOLS.has(name)) this.awaited.set(call, { kind: 'poll', of: taskCall });
    const logged = name === 'Read' ? this.callLoggedIn(textOf(input.file_path)) : undefined;
    if (logged) this.awaited.set(call, { kind: 'log', of: logged });
    return [];
  }

  answered(block: Block, result: ToolResult | undefined, wasDenied: boolean): Report[] {
    const call = textOf(block.tool_use_id);
    const awaited = this.awaited.get(call);
    this.awaited.delete(call);
    const text = textOf(block.content);
    if (!awaited) return [];
    if (awaited.kind === 'edit') return block.is_error ? [{ kind: 'report', call, state: 'refused' }] : [];
    if (awaited.kind !== 'shell') {
      const output = text.replace(/^ {0,8}\d+[→\t]/gm, '');
      return [{ kind: 'report', call: awaited.of, output, ...(awaited.kind === 'poll' ? taskEnding(text) : {}) }];
    }

    const task = result?.backgroundTaskId ?? BACKGROUND_ID.exec(text)?.[1];
    if (task !== undefined) {
      this.callOfTask.set(task, call);
      return [];
    }
    const ending = block.is_error ? failedEnding(text, wasDenied) : plainEnding(text, result);
    const ofTask: Report[] = awaited.alsoReads ? [{ kind: 'report', call: awaited.alsoReads, output: text }] : [];
    return [{ kind: 'report', call, ...ending }, ...ofTask];
  }

  notified(text: string): Report[] {
    return text
      .split('<task-notification>')
      .slice(1)
      .flatMap((notice) => {
        const call = this.callOfTask.get(/<task-id>(\w+)/.exec(notice)?.[1] ?? '');
        return call ? [{ kind: 'report', call, ...taskEnding(notice) }] : [];
      });
  }

  private callLoggedIn(text: string): string | undefined {
    return this.callOfTask.get(/\btasks[/\\](\w+)\.output/.exec(text)?.[1] ?? '');
  }
}

type CallEnding = Omit<Report, 'kind' | 'call'>;

function plainEnding(text: string, result: ToolResult | undefined): CallEnding {
  // Of a long output the model is sent less than the transcript keeps.
  const streams = [result?.stdout, result?.stderr].map(textOf).filter(Boolean).join('\n');
  const output = streams.length > text.length ? streams : text;
  if (result?.interrupted) return { state: 'interrupted', output };
  return {
    state: 'finished',
    status: (result?.exitMeaning ?? result?.returnCodeInterpretation) ? undefined : 0,
    output,
  };
}

function failedEnding(text: string, wasDenied: boolean): CallEnding {
  const status = numberIn(text, EXIT_CODE);
  const output = text.replace(EXIT_CODE, '');
  if (wasDenied || (status === undefined && REFUSAL.test(text.slice(0, 200)))) return { state: 'refused' };
  if (CUT_SHORT.test(output)) return { state: 'interrupted', output };
  // Early versions give no number.
  return { state: 'finished', status: status ?? 1, output };
}

function taskEnding(text: string): CallEnding {
  const state = TASK_STATES[/<status>(\w+)/.exec(text)?.[1] ?? ''];
  const status = numberIn(text, /<exit_code>(\d+)/) ?? numberIn(text, /exit code (\d+)\)?<\/summary>/);
  return state === 'finished' ? { state, status } : { state };
}

function fileEditOf(tool: string, input: Record<string, unknown>): FileEdit {
  const path = textOf(input.file_path ?? input.notebook_path);
  if (tool === 'Edit') return { path, action: 'change', swap: [textOf(input.old_string), textOf(input.new_string)] };
  return { path, action: tool === 'Write' ? 'write' : 'change' };
}
