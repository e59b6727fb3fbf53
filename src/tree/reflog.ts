import { join } from 'node:path';
import { readText, stat } from './disk.js';

/** One move of HEAD. */
export interface Move {
  /** Absent before the first commit. */
  from: string | undefined;
  to: string | undefined;
  time: number;
  /** It made a change of its own. Any other move only brought in existing work, as a checkout or a pull does. */
  isCommit: boolean;
}

const COMMIT_ID = '[0-9a-f]{40,64}';
/** Two commits, a name and address, a time and zone, then a tab and the reason. */
const LINE = new RegExp(`^(${COMMIT_ID}) (${COMMIT_ID}) [^>]*> (\\d+) [+-]\\d+\\t?(.*)`);
/** Not `commit (merge)`, which holds all that the merge brought in. */
const OWN_COMMIT = /^(?:commit|commit \(initial\)|commit \(amend\)|cherry-pick|revert|am):/;

/** Oldest first. Empty if the repository keeps no log of HEAD as a file. */
export function readMoves(gitDirectory: string): Move[] {
  const file = join(gitDirectory, 'logs/HEAD');
  const moves = (readText(file) ?? '').split('\n').flatMap((line) => parseMove(line) ?? []);
  // The log keeps whole seconds, but its own mtime dates the last line exactly.
  const last = moves.at(-1);
  const writtenAt = stat(file)?.mtimeMs ?? 0;
  if (last && Math.abs(writtenAt - last.time) < 1000) last.time = writtenAt;
  return moves;
}

function parseMove(line: string): Move | undefined {
  const [, from, to, seconds, reason = ''] = LINE.exec(line) ?? [];
  if (!from || !to) return undefined;
  return {
    from: unlessZero(from),
    to: unlessZero(to),
    time: Number(seconds) * 1000,
    isCommit: OWN_COMMIT.test(reason),
  };
}

function unlessZero(id: string): string | undefined {
  return /^0+$/.test(id) ? undefined : id;
}
