import { layout } from '../../receipts/layout.js';
import { quote } from '../../shell/quote.js';
import { CALL_ID_VARIABLE } from '../../wrap/call-script.js';
import type { ShellRequest } from './types.js';

/** The command with the prelude before it, on the same line so that the shell's messages keep their line numbers. */
export function withPrelude(home: string, callId: string, { command, shell }: ShellRequest): string {
  const prelude = `${CALL_ID_VARIABLE}=${callId} . ${quote(layout.prelude(home))}`;
  if (shell === 'fresh') return `${prelude}; ${command}`;
  // Through `eval`, so that a last comment or an open heredoc cannot swallow what follows.
  return `${prelude}; eval -- ${quote(command)}; . ${quote(`${layout.runtime(home)}/unload.sh`)} $?`;
}
