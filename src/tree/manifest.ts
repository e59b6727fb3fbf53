import type { BytePath, Entry } from './types.js';
import { ENTRY_LENGTH } from './versions.js';

/** Sorted records, each a path, a NUL and an entry. It is read in place: splitting 100,000 records would cost too much. */
export type Manifest = string;

/** What a path holds in two states. Undefined where it does not exist. */
export interface Difference {
  path: BytePath;
  before: Entry | undefined;
  after: Entry | undefined;
}

type Visitor = (path: BytePath, entry: Entry) => void;

/** Reads a manifest once, from its first path to its last. */
export class ManifestCursor {
  private readonly manifest: Manifest;
  private position = 0;

  constructor(manifest: Manifest) {
    this.manifest = manifest;
  }

  /** Moves past `wanted` and returns its entry, if it has one. The records on the way go to `onSkip`. */
  take(wanted: BytePath, onSkip?: Visitor): Entry | undefined {
    for (let path = this.peek(); path !== undefined; path = this.peek()) {
      if (path === wanted) return this.consume(path);
      if (path > wanted) break;
      const entry = this.consume(path);
      onSkip?.(path, entry);
    }
    return undefined;
  }

  finish(visit: Visitor): void {
    for (let path = this.peek(); path !== undefined; path = this.peek()) visit(path, this.consume(path));
  }

  private peek(): BytePath | undefined {
    const end = this.manifest.indexOf('\0', this.position);
    return end === -1 ? undefined : this.manifest.slice(this.position, end);
  }

  private consume(path: BytePath): Entry {
    this.position += path.length + 1 + ENTRY_LENGTH;
    return this.manifest.slice(this.position - ENTRY_LENGTH, this.position);
  }
}

/** How the sorted `paths`, with the entries that `entryAt` gives them, differ from the manifest. In order of path. */
export function compareWithManifest(
  manifest: Manifest,
  paths: Iterable<BytePath>,
  entryAt: (path: BytePath, before: Entry | undefined) => Entry | undefined,
): Difference[] {
  const differences: Difference[] = [];
  const cursor = new ManifestCursor(manifest);
  const noteGone = (path: BytePath, before: Entry): void => {
    differences.push({ path, before, after: undefined });
  };
  for (const path of paths) {
    const before = cursor.take(path, noteGone);
    const after = entryAt(path, before);
    if (before !== after) differences.push({ path, before, after });
  }
  cursor.finish(noteGone);
  return differences;
}

/** The files of a manifest after changes that are sorted by path. */
export function applyChanges(manifest: Manifest, changes: [BytePath, Entry | null][]): [BytePath, Entry][] {
  const files: [BytePath, Entry][] = [];
  const cursor = new ManifestCursor(manifest);
  const keep = (path: BytePath, entry: Entry): void => {
    files.push([path, entry]);
  };
  for (const [path, entry] of changes) {
    cursor.take(path, keep);
    if (entry) keep(path, entry);
  }
  cursor.finish(keep);
  return files;
}

export function formatManifest(files: [BytePath, Entry][]): Manifest {
  return files.map(([path, entry]) => `${path}\0${entry}`).join('');
}
