import { isRecord } from '../../config/validate.js';
import type { Report } from '../../conversation/observed.js';
import type { Job, ToolResult } from './host.js';

interface ForegroundValue {
  exitCode: number | null;
  timedOut: boolean;
  stdout: { text: string };
  stderr: { text: string };
}

/** A persistent shell answers with one text, and marks only a status that is not zero. */
const EXIT_MARK = /(?:^|\n)\[(?:exit code:|shell exited: code) (\d+)\](?:\nThe persistent bash shell was reset.*)?$/;
const RESET_MARK = /\nThe persistent bash shell was reset.*$/;

/** How a call ended that did not go to the background. */
export function callEnding({ isError, value }: ToolResult): Report {
  if (isError) return { interrupted: true, output: '' };
  if (typeof value === 'string') return persistentEnding(value);
  const { exitCode, timedOut, stdout, stderr } = value as ForegroundValue;
  const output = `${stdout.text}\n${stderr.text}`;
  return { status: exitCode ?? undefined, interrupted: timedOut || exitCode === null, output };
}

/** A job's output is the model's to read: reading it here would take it away. */
export function jobEnding({ status, detail = '' }: Job): Report {
  const code = /^exit code: (\d+)$/.exec(detail)?.[1];
  return { status: code ? Number(code) : undefined, interrupted: status !== 'completed', output: '' };
}

export function startedJob({ value }: ToolResult): string | undefined {
  return isRecord(value) && typeof value.jobId === 'string' ? value.jobId : undefined;
}

/** A persistent shell that exited, timed out or was cancelled starts afresh in the workspace. */
export function wasShellReset({ isError, value }: Pick<ToolResult, 'isError' | 'value'>): boolean {
  return isError || RESET_MARK.test(String(value));
}

export function persistentEnding(output: string): Report {
  const code = EXIT_MARK.exec(output)?.[1];
  const interrupted = !code && RESET_MARK.test(output);
  return { status: interrupted ? undefined : Number(code ?? 0), interrupted, output };
}
