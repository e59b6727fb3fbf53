import type { Stats } from 'node:fs';
import { lstat } from './disk.js';
import { onDisk } from './paths.js';
import { isHidden } from './sandbox.js';
import { stampOf, stampToRemember, UNSETTLED } from './stamp.js';
import type { BytePath, Entry, Tree, Version } from './types.js';
import { hasContent, makeInspector, readFileVersion, versionOf } from './versions.js';

/** A path, its stamp, and the version that it had with that stamp if it was a file. */
export type Reading = [path: BytePath, stamp: string, version: Version | null];

export function areCurrent(tree: Tree, readings: Reading[]): boolean {
  return readings.every((reading) => reading[1] === stampOf(lstat(onDisk(tree.directory, reading[0]))));
}

/** Gives the versions of a tree's files, hashing only those whose stamps differ from the last scan's. */
export class VersionReader {
  readonly readings: Reading[] = [];
  /** The paths that turned out to be folders. */
  readonly folders: BytePath[] = [];
  hasLearned = false;

  private readonly tree: Tree;
  private readonly earlier: Map<BytePath, Reading>;
  private readonly inspect: (path: BytePath) => Stats | undefined;

  constructor(tree: Tree, earlier: Reading[]) {
    this.tree = tree;
    this.earlier = new Map(earlier.map((reading) => [reading[0], reading]));
    this.inspect = makeInspector(tree.directory);
  }

  get fileReadings(): Reading[] {
    return this.readings.filter(([, , version]) => version !== null);
  }

  /** `inBase` is what the base has for the path. */
  read(path: BytePath, inBase: Entry | undefined): Version | undefined {
    const stats = this.inspect(path);
    if (stats?.isDirectory()) this.folders.push(path);
    const earlier = this.earlier.get(path);
    const lastKnown = earlier ? earlier[2] : inBase && versionOf(inBase);
    const reading = earlier?.[1] === stampOf(stats) ? earlier : this.readAnew(path, stats, lastKnown ?? null);
    this.readings.push(reading);
    return reading[2] ?? undefined;
  }

  private readAnew(path: BytePath, stats: Stats | undefined, lastKnown: Version | null): Reading {
    this.hasLearned = true;
    const file = onDisk(this.tree.directory, path);
    const stamp = stampToRemember(stats, this.tree.startedAt);
    if (hasContent(stats)) return [path, stamp, readFileVersion(file, stats) ?? null];
    // To count a file that a sandbox hides as deleted would make every run in that sandbox stale.
    return lastKnown && isHidden(this.tree.directory, path) ? [path, UNSETTLED, lastKnown] : [path, stamp, null];
  }
}
