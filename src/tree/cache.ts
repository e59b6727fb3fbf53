import { chmodSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { shortHash } from '../text/hash.js';
import { succeeds } from '../text/quietly.js';
import { ifReachable, lstat, readBytes, readJson, sealOf, tryWrite } from './disk.js';
import type { Manifest } from './manifest.js';
import type { Reading } from './reader.js';
import type { Scan, Tree } from './types.js';
import type { Watch } from './watch.js';

const FORMAT = 2;

/** The cache's folders. Manifests are named by their content; each of the others has one file for each tree. */
type Shelf = 'states' | 'indexes' | 'listings' | 'manifests';

/** The manifest that a tree's snapshots are now measured from. */
export interface Base {
  id: string;
  fingerprint: string;
  /** How many files it has. */
  size: number;
  seal: string;
  /** The seals of the stat index and the listing that a large tree keeps beside it. */
  indexed?: { index: string; listing: string };
}

/** What one scan of a tree leaves for the next. It only saves time: it may be lost at any moment. */
export interface State {
  base?: Base;
  readings: Reading[];
  /** Kept, with the scan that they vouch for, when the readings cover the whole tree. */
  watch?: Watch;
  scan?: Scan;
}

export function loadState(tree: Tree): State {
  const { scratch } = tree.folders;
  return readState(cacheFile(tree, 'states', scratch)) ?? readState(cacheFile(tree, 'states')) ?? { readings: [] };
}

export function saveState(tree: Tree, state: State): void {
  const { scratch } = tree.folders;
  const text = JSON.stringify({ format: FORMAT, state });
  if (!tryWrite(cacheFile(tree, 'states'), text)) tryWrite(cacheFile(tree, 'states', scratch), text);
}

/** Whether the cache knows the tree. If so, it is kept from being pruned. */
export function keepWarm(tree: Tree): boolean {
  return touch(cacheFile(tree, 'states'));
}

export function cacheFile(tree: Tree, shelf: Shelf, folder = tree.folders.cache): string {
  // The prefix counts: seen from its parent, a submodule has other paths and so another fingerprint.
  return `${folder}/${shelf}/${shortHash(`${tree.directory}\0${tree.prefix}`)}`;
}

export function manifestFile(cache: string, id: string): string {
  return `${cache}/manifests/${id}`;
}

/** Returns the file's seal, or undefined if the cache is not writable. Trees with the same files share one. */
export function storeManifest(cache: string, id: string, manifest: Manifest): string | undefined {
  const file = manifestFile(cache, id);
  return readBytes(file)?.equals(manifest) ? sealOf(file) : tryWrite(file, manifest);
}

/** Notes that snapshots have named this manifest until now. Its ctime keeps the date, and its seal stays whole. */
export function retireManifest(cache: string, id: string): void {
  ifReachable(() => chmodSync(manifestFile(cache, id), 0o600));
}

export function isWritable(cache: string): boolean {
  return tryWrite(join(cache, 'CACHEDIR.TAG'), 'Signature: 8a477f597d28d172789f06886806bc55\n') !== undefined;
}

/** Removes what was last used before the time `olderThan`, in milliseconds since the epoch. */
export function pruneCache(cache: string, olderThan: number): void {
  const inUse = new Set<string>();
  const sweep = (folder: Shelf): string[] => {
    const names = ifReachable(() => readdirSync(join(cache, folder))) ?? [];
    const isOld = (name: string): boolean => (lstat(join(cache, folder, name))?.ctimeMs ?? 0) < olderThan;
    const unused = new Set(names.filter((name) => !inUse.has(name) && isOld(name)));
    for (const name of unused) rmSync(join(cache, folder, name), { force: true, recursive: true });
    return names.filter((name) => !unused.has(name));
  };
  for (const key of sweep('states')) inUse.add(key).add(readState(join(cache, 'states', key))?.base?.id ?? key);
  for (const shelf of ['indexes', 'listings', 'manifests'] as const) sweep(shelf);
}

function readState(file: string): State | undefined {
  const stored = readJson(file) as { format?: number; state?: State } | undefined;
  return stored?.format === FORMAT ? stored.state : undefined;
}

function touch(file: string): boolean {
  const now = new Date();
  return succeeds(() => utimesSync(file, now, now));
}
