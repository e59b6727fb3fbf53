import type { Stats } from 'node:fs';
import type { State } from './cache.js';
import { onDisk } from './paths.js';
import { stampOf, stampToRemember } from './stamp.js';
import type { BytePath, Tree, Version } from './types.js';
import { hasContent, makeInspector, readFileVersion } from './versions.js';

/** Gives the versions of a tree's files, hashing only those whose stamps differ from the last scan's. */
export class VersionReader {
  /** Every file that was read, for the next scan. */
  readonly hashed: State['hashed'] = [];
  /** The paths that turned out to be folders. */
  readonly folders: BytePath[] = [];
  hasLearned = false;

  private readonly tree: Tree;
  private readonly remembered: Map<BytePath, State['hashed'][number]>;
  private readonly inspect: (path: BytePath) => Stats | undefined;

  constructor(tree: Tree, remembered: State['hashed']) {
    this.tree = tree;
    this.remembered = new Map(remembered.map((row) => [row[0], row]));
    this.inspect = makeInspector(tree.directory);
  }

  read(path: BytePath): Version | undefined {
    const stats = this.inspect(path);
    if (stats?.isDirectory()) this.folders.push(path);
    if (!hasContent(stats)) return undefined;
    const row = this.remembered.get(path);
    if (row?.[1] === stampOf(stats)) {
      this.hashed.push(row);
      return row[2];
    }
    const version = readFileVersion(onDisk(this.tree.directory, path), stats);
    if (version) this.hashed.push([path, stampToRemember(stats, this.tree.startedAt), version]);
    this.hasLearned = true;
    return version;
  }
}
