import { posix } from 'node:path';
import { isArtefact, isScratch, isWithin } from '../gate/paths.js';
import { shortHash } from '../text/hash.js';
import type { Change } from '../tree/types.js';
import type { FileEdit } from './types.js';

interface Entry extends Omit<FileEdit, 'swap'> {
  call: string;
  position: number;
  /** Names for what the edit did, and for what would undo it. */
  swap?: { done: string; undone: string };
}

/** The edits of a conversation, standing in for fingerprints: a state of the files is a position in the journal. */
export class Journal {
  private readonly entries: Entry[] = [];
  private readonly byPath = new Map<string, Entry[]>();
  private readonly calls = new Set<string>();
  private readonly refused = new Set<string>();

  get position(): number {
    return this.entries.length;
  }

  /** Its paths must be absolute. */
  add(call: string, edit: FileEdit): void {
    const [taken, put] = edit.swap?.map(shortHash) ?? [];
    const swap = edit.swap && { done: `${taken}${put}`, undone: `${put}${taken}` };
    const entry = { ...edit, call, position: this.position, swap };
    const history = this.byPath.get(edit.path) ?? [];
    history.push(entry);
    this.byPath.set(edit.path, history);
    this.entries.push(entry);
    this.calls.add(call);
  }

  has(call: string): boolean {
    return this.calls.has(call);
  }

  refuse(call: string): void {
    this.refused.add(call);
  }

  changesBetween(workTree: string, from: number, to: number): Change[] {
    const touched = this.entries
      .slice(Math.min(from, to), Math.max(from, to))
      .filter(({ path, byShell }) => isWithin(workTree, path) && !(byShell && isUsuallyIgnored(workTree, path)));
    return [...new Set(touched.map(({ path }) => path))]
      .map((path) => ({
        path: posix.relative(workTree, path),
        before: this.versionAt(from, path),
        after: this.versionAt(to, path),
        tracked: false,
      }))
      .filter(({ before, after }) => before !== after);
  }

  /** A name for a file's content. A file whose first edit wrote it whole is taken to be new. */
  private versionAt(position: number, path: string): string | undefined {
    const history = (this.byPath.get(path) ?? []).filter(({ call }) => !this.refused.has(call));
    const standing: Entry[] = [];
    for (const entry of history.filter((entry) => entry.position < position)) {
      if (entry.swap && entry.swap.undone === standing.at(-1)?.swap?.done) standing.pop();
      else standing.push(entry);
    }
    const last = standing.at(-1);
    if (!last) return history[0]?.action === 'write' ? undefined : path;
    if (last.copyOf !== undefined) return this.versionAt(last.position, last.copyOf) ?? String(last.position);
    return last.action === 'delete' ? undefined : String(last.position);
  }
}

/** Replay cannot read .gitignore. The path may be that of a folder. */
function isUsuallyIgnored(workTree: string, absolute: string): boolean {
  const path = posix.relative(workTree, absolute);
  return /^\.?te?mp\//.test(path) || isArtefact(path) || isArtefact(`${path}/`) || isScratch(`${path}/`);
}
