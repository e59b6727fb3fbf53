import { readLastLines } from '../../receipts/files.js';
import { layout } from '../../receipts/layout.js';
import { tryParse } from '../../text/quietly.js';
import { type HookAdapter, type Payload, required, textAt } from '../protocol.js';
import { preludePrefix, withoutPrelude } from './prefix.js';
import { rulesAllowPrefix } from './rules.js';

/** A call's line is among the last in its rollout, and holds up to about a megabyte of output. */
const ROLLOUT_TAIL_BYTES = 4 * 1024 * 1024;
/** Codex runs this itself, and only when the script holds nothing else. */
const APPLIES_PATCH = /\bapply_?patch\s+<</;

export const codexHooks: HookAdapter = {
  // A hook starts in the conversation's folder, whatever the call's workdir.
  identify: (payload) => ({ turn: textAt(payload, 'turn_id') ?? 'turn', project: process.cwd(), temporaryFolders: [] }),
  command: (payload) => withoutPrelude(required(payload.tool_input, 'command')),
  selector(_payload, { home, session, project }, { id, command }) {
    const prelude = layout.prelude(home);
    if (APPLIES_PATCH.test(command) || !preludePrefix(prelude) || !rulesAllowPrefix(prelude, command, project)) return;
    return { text: command, variables: { CODEX_TOOL_CALL_ID: id, CODEX_SESSION_ID: session } };
  },
  // This `allow` grants nothing: Codex only demands it beside `updatedInput`.
  rewrite: ({ home }, { command }) => ({
    permissionDecision: 'allow',
    updatedInput: { command: `${preludePrefix(layout.prelude(home))}${command}` },
  }),
  ending: (payload) => ({
    status: exitCode(payload),
    interrupted: false,
    output: textAt(payload, 'tool_response') ?? '',
  }),
};

interface RolloutLine {
  payload?: { item?: { type?: string; id?: string; exit_code?: unknown } };
}

/** The payload has no exit code, but the rollout usually does by now. */
function exitCode(payload: Payload): number | undefined {
  const [rollout, id] = [textAt(payload, 'transcript_path'), required(payload, 'tool_use_id')];
  const lines = rollout ? readLastLines(rollout, ROLLOUT_TAIL_BYTES).filter((line) => line.includes(id)) : [];
  const items = lines.map((line) => (tryParse(line) as RolloutLine | undefined)?.payload?.item);
  const code = items.findLast((item) => item?.type === 'CommandExecution' && item.id === id)?.exit_code;
  return typeof code === 'number' && code >= 0 ? code : undefined;
}
