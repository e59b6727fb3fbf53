import { posix } from 'node:path';
import { isWithin } from '../gate/paths.js';
import { shortHash } from '../text/hash.js';
import type { Change } from '../tree/types.js';
import type { FileEdit } from './types.js';

const ORIGINAL = 'original';

interface Entry {
  call: string;
  path: string;
  action: FileEdit['action'];
  /** Names for what the edit did, and for what would undo it. */
  swap?: { done: string; undone: string };
}

/** The edits of a conversation, standing in for fingerprints: a state of the files is a position in the journal. */
export class Journal {
  private readonly entries: Entry[] = [];
  private readonly calls = new Set<string>();
  private readonly refused = new Set<string>();

  get position(): number {
    return this.entries.length;
  }

  /** The path must be absolute. */
  add(call: string, { path, action, swap }: FileEdit): void {
    this.calls.add(call);
    const [taken, put] = swap?.map(shortHash) ?? [];
    this.entries.push({ call, path, action, swap: swap && { done: `${taken}${put}`, undone: `${put}${taken}` } });
  }

  has(call: string): boolean {
    return this.calls.has(call);
  }

  refuse(call: string): void {
    this.refused.add(call);
  }

  changesBetween(workTree: string, from: number, to: number): Change[] {
    const touched = new Set(this.entries.slice(Math.min(from, to), Math.max(from, to)).map(({ path }) => path));
    const histories = new Map<string, number[]>();
    for (const [index, { path, call }] of this.entries.entries()) {
      if (!touched.has(path) || this.refused.has(call)) continue;
      if (histories.has(path)) histories.get(path)?.push(index);
      else if (isWithin(workTree, path)) histories.set(path, [index]);
    }
    return [...histories]
      .map(([path, history]) => ({
        path: posix.relative(workTree, path),
        before: this.versionAt(from, history),
        after: this.versionAt(to, history),
        tracked: false,
      }))
      .filter(({ before, after }) => before !== after);
  }

  /** `history` holds the positions of one file's edits. A file that was first written whole is taken to be new. */
  private versionAt(position: number, history: number[]): string | undefined {
    const standing: number[] = [];
    for (const index of history.filter((index) => index < position)) {
      const undone = this.entries[index]?.swap?.undone;
      if (undone !== undefined && undone === this.entries[standing.at(-1) ?? -1]?.swap?.done) standing.pop();
      else standing.push(index);
    }
    const last = standing.at(-1);
    if (last === undefined) return this.entries[history[0] ?? -1]?.action === 'write' ? undefined : ORIGINAL;
    return this.entries[last]?.action === 'delete' ? undefined : String(last);
  }
}
