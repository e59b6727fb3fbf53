import { shortHash } from '../text/hash.js';
import {
  type Base,
  isWritable,
  loadState,
  readBase,
  retireManifest,
  type State,
  saveState,
  storeManifest,
} from './cache.js';
import { Fingerprint } from './fingerprint.js';
import { userRepository } from './git.js';
import { listByWalking, listWithGit } from './listing.js';
import { applyChanges, compareWithManifest, type Difference, formatManifest, type Manifest } from './manifest.js';
import { VersionReader } from './reader.js';
import { findTouched, writeStatIndex } from './stat-index.js';
import type { BytePath, Entry, Listing, SnapshotPart, Tree } from './types.js';
import { isTracked, toEntry, versionOf } from './versions.js';
import { isUnchanged, type Watch, watchRepository, watchWalk } from './watch.js';

/** Up to this many files, Node looks at them all in less time than it takes to start git twice. */
export const SMALL_TREE_FILES = 1000;

/** A new base costs a pass over all the files, so a larger tree drifts further before it gets one. */
const DRIFT_FILES = 32;
const DRIFT_SHARE = 1 / 200;

export interface Scan {
  part: SnapshotPart;
  fingerprint: string;
  /** Listed paths that are folders: submodules and nested repositories. */
  folders: BytePath[];
}

/** Measures one repository's files against its base, and leaves in the cache what will speed the next scan. */
export function scanTree(tree: Tree): Scan {
  const state = loadState(tree);
  const { listing, watch } = findListing(tree, state.watch);
  const manifest = state.base && readBase(tree.folders.cache, state.base);
  const base = manifest === undefined ? undefined : state.base;
  const isLarge = listing.paths.length > SMALL_TREE_FILES;
  const touched = isLarge && base?.indexSeal ? findTouched(tree, base.indexSeal) : undefined;

  const reader = new VersionReader(tree, state.hashed);
  const differences = findDifferences(manifest ?? '', listing, touched, reader);
  const fingerprint = fingerprintOf(tree, base, differences);
  const delta = differences.map(({ path, after }): [BytePath, Entry | null] => [path, after ?? null]);

  // In a large tree, a file that was only touched slows each scan as much as one that changed.
  const drift = Math.max(delta.length, isLarge ? reader.hashed.length : 0);
  const hasDrifted = drift > DRIFT_FILES + listing.paths.length * DRIFT_SHARE;
  const rebased =
    hasDrifted && isWritable(tree.folders.cache)
      ? rebase(tree, applyChanges(manifest ?? '', delta), fingerprint, base, isLarge)
      : undefined;
  if (rebased || reader.hasLearned || watch !== state.watch) {
    const hashed: State['hashed'] = rebased?.indexSeal ? [] : reader.hashed;
    saveState(tree, { base: rebased ?? base, watch, hashed });
  }
  const part = { prefix: tree.prefix, base: (rebased ?? base)?.id, delta: rebased ? [] : delta };
  return { part, fingerprint, folders: reader.folders };
}

function findListing(tree: Tree, previous: Watch | undefined): { listing: Listing; watch?: Watch } {
  if (previous && isUnchanged(tree, previous)) return { listing: previous.listing, watch: previous };
  const repository = userRepository(tree);
  const listing = listWithGit(tree);
  if (repository && listing) {
    if (listing.paths.length > SMALL_TREE_FILES) return { listing };
    return { listing, watch: watchRepository(tree, repository, listing, previous) };
  }
  const walked = listByWalking(tree);
  return { listing: walked.listing, watch: watchWalk(tree, walked.listing, walked.walk) };
}

/** Without `touched`, every file has to be looked at. */
function findDifferences(
  manifest: Manifest,
  listing: Listing,
  touched: Set<BytePath> | undefined,
  reader: VersionReader,
): Difference[] {
  const untracked = new Set(listing.untracked);
  return compareWithManifest(manifest, listing.paths, (path, before) => {
    const tracked = !untracked.has(path);
    if (before && touched && !touched.has(path)) {
      return isTracked(before) === tracked ? before : toEntry(versionOf(before), tracked);
    }
    const version = reader.read(path);
    return version && toEntry(version, tracked);
  });
}

function fingerprintOf(tree: Tree, base: Base | undefined, differences: Difference[]): string {
  const sum = new Fingerprint();
  if (base) sum.include(base.fingerprint);
  for (const { path, before, after } of differences) {
    sum.replace(tree.prefix + path, before && versionOf(before), after && versionOf(after));
  }
  return sum.toString();
}

function rebase(
  tree: Tree,
  files: [BytePath, Entry][],
  fingerprint: string,
  previous: Base | undefined,
  isLarge: boolean,
): Base | undefined {
  const { cache } = tree.folders;
  const untracked = files.filter(([, entry]) => !isTracked(entry)).map(([path]) => path);
  const id = `${fingerprint}-${shortHash([tree.prefix, ...untracked].join('\0'))}`;
  const seal = storeManifest(cache, id, formatManifest(files));
  if (!seal) return undefined;
  if (previous) retireManifest(cache, previous.id);
  return { id, fingerprint, seal, indexSeal: isLarge ? writeStatIndex(tree, files) : undefined };
}
