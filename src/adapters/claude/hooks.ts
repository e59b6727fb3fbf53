import { isRecord } from '../../config/validate.js';
import type { CallEnding } from '../../conversation/types.js';
import { type HookAdapter, type Payload, required, textAt } from '../protocol.js';

/**
 * Claude Code matches permission rules against a rewritten command, so nothing is rewritten here:
 * SessionStart has put the prelude into the file that every command of the conversation sources.
 */
export const claudeHooks: HookAdapter = {
  identify: (payload) => ({
    turn: textAt(payload, 'prompt_id') ?? 'turn',
    project: process.env.CLAUDE_PROJECT_DIR || required(payload, 'cwd'),
    temporaryFolders: sandboxFolders(process.env),
  }),
  command(payload) {
    const command = required(payload.tool_input, 'command');
    // PowerShell's lists and pipes read like a shell's; its paths do not.
    return isPowerShell(payload) ? command.replaceAll('\\', '/') : command;
  },
  selector: (payload, { session, cwd }, { command }) =>
    isPowerShell(payload)
      ? undefined
      : { text: command, isEvaluated: true, directory: cwd, variables: { CLAUDE_CODE_SESSION_ID: session } },
  ending,
};

/** A sandboxed command gets a TMPDIR of its own, below the one that hooks see. */
export function sandboxFolders(env: NodeJS.ProcessEnv): string[] {
  return [`${env.CLAUDE_CODE_TMPDIR || env.TMPDIR || '/tmp'}/claude-${process.getuid?.()}`];
}

function isPowerShell(payload: Payload): boolean {
  return payload.tool_name === 'PowerShell';
}

function ending(payload: Payload): CallEnding {
  const response = payload.tool_response;
  if (!isRecord(response)) {
    const output = textAt(payload, 'error') ?? '';
    const status = /^Exit code (\d+)/.exec(output)?.[1];
    return { status: status ? Number(status) : undefined, interrupted: payload.is_interrupt === true, output };
  }
  if (response.backgroundTaskId) return 'background';
  // A last `grep` or `diff` that exits 1 is reported as a success, with a note.
  const status = response.exitMeaning || response.returnCodeInterpretation ? 1 : 0;
  const output = `${textAt(response, 'stdout') ?? ''}\n${textAt(response, 'stderr') ?? ''}`;
  return { status, interrupted: response.interrupted === true, output };
}
