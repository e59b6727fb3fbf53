import fs from 'node:fs';
import { join } from 'node:path';
import { shortHash } from '../text/hash.js';
import { ifReachable, lstat, readJson, readText, sealOf, tryWrite } from './disk.js';
import type { Manifest } from './manifest.js';
import type { BytePath, Tree, Version } from './types.js';
import type { Watch } from './watch.js';

const FORMAT = 1;
const STATES = 'states';
const INDEXES = 'indexes';
const MANIFESTS = 'manifests';

/** A manifest's fingerprint, and a digest of which of its files are tracked. */
export const BASE_ID_PATTERN = /^[0-9a-f]{32}-[0-9a-f]{16}$/;

/** The manifest that a tree's snapshots are now measured from. */
export interface Base {
  id: string;
  fingerprint: string;
  seal: string;
  /** Set if the tree is large enough to have a stat index. */
  indexSeal?: string;
}

/** What one scan of a tree leaves for the next. It only saves time: any or all of it may be lost. */
export interface State {
  base?: Base;
  /** Kept for small trees only. */
  watch?: Watch;
  /** A path, its stamp, and the version that it had with that stamp. */
  hashed: [BytePath, string, Version][];
}

export function loadState(tree: Tree): State {
  const { cache, scratch } = tree.folders;
  return readState(stateFile(tree, scratch)) ?? readState(stateFile(tree, cache)) ?? { hashed: [] };
}

export function saveState(tree: Tree, state: State): void {
  const { cache, scratch } = tree.folders;
  const text = JSON.stringify({ format: FORMAT, state });
  if (!tryWrite(stateFile(tree, cache), text)) tryWrite(stateFile(tree, scratch), text);
}

/** Whether the cache knows the tree. If so, it is kept from being pruned. */
export function keepWarm(tree: Tree): boolean {
  return touch(stateFile(tree, tree.folders.cache));
}

export function indexFile(tree: Tree): string {
  return join(tree.folders.cache, INDEXES, keyOf(tree));
}

export function readManifest(cache: string, id: string): Manifest | undefined {
  return readText(manifestFile(cache, id), 'latin1');
}

/** Undefined if the file is not as it was written. */
export function readBase(cache: string, base: Base): Manifest | undefined {
  const manifest = readManifest(cache, base.id);
  return sealOf(manifestFile(cache, base.id)) === base.seal ? manifest : undefined;
}

/** Returns the file's seal, or undefined if the cache is not writable. Trees with the same files share one. */
export function storeManifest(cache: string, id: string, manifest: Manifest): string | undefined {
  const file = manifestFile(cache, id);
  if (readManifest(cache, id) === manifest) return sealOf(file);
  return tryWrite(file, Buffer.from(manifest, 'latin1'));
}

/** Notes that snapshots have named this manifest until now. Its ctime keeps the date, and its seal stays whole. */
export function retireManifest(cache: string, id: string): void {
  ifReachable(() => fs.chmodSync(manifestFile(cache, id), 0o600));
}

export function isWritable(cache: string): boolean {
  return tryWrite(join(cache, 'CACHEDIR.TAG'), 'Signature: 8a477f597d28d172789f06886806bc55\n') !== undefined;
}

/** Removes what was last used before the time `olderThan`, in milliseconds since the epoch. */
export function pruneCache(cache: string, olderThan: number): void {
  const inUse = new Set<string>();
  const sweep = (folder: string): string[] => {
    const names = ifReachable(() => fs.readdirSync(join(cache, folder))) ?? [];
    const isOld = (name: string): boolean => (lstat(join(cache, folder, name))?.ctimeMs ?? 0) < olderThan;
    const unused = new Set(names.filter((name) => !inUse.has(name) && isOld(name)));
    for (const name of unused) fs.rmSync(join(cache, folder, name), { force: true, recursive: true });
    return names.filter((name) => !unused.has(name));
  };
  for (const key of sweep(STATES)) inUse.add(key).add(readState(join(cache, STATES, key))?.base?.id ?? key);
  sweep(INDEXES);
  sweep(MANIFESTS);
}

function readState(file: string): State | undefined {
  const stored = readJson(file) as { format?: number; state?: State } | undefined;
  return stored?.format === FORMAT ? stored.state : undefined;
}

function touch(file: string): boolean {
  const now = new Date();
  try {
    fs.utimesSync(file, now, now);
    return true;
  } catch {
    return false;
  }
}

function stateFile(tree: Tree, folder: string): string {
  return join(folder, STATES, keyOf(tree));
}

function manifestFile(cache: string, id: string): string {
  return join(cache, MANIFESTS, id);
}

/** The prefix counts, as a submodule's fingerprint is of other paths when it is seen from its parent. */
function keyOf(tree: Tree): string {
  return shortHash(`${tree.directory}\0${tree.prefix}`);
}
