import { compareByIndex, indexBase, readBase, writeBase } from './base.js';
import { type Base, isWritable, loadState, manifestFile, type State, saveState } from './cache.js';
import { sealOf } from './disk.js';
import { Fingerprint } from './fingerprint.js';
import { userRepository } from './git.js';
import { listWithGit, parseListing, type RawListing } from './git-listing.js';
import { applyDifferences, compareFiles, type Files, parseManifest } from './manifest.js';
import { listByWalking } from './plain-listing.js';
import { areCurrent, VersionReader } from './reader.js';
import type { Difference, Listing, Scan, Tree } from './types.js';
import { toEntry } from './versions.js';
import { isUnchanged, type Watch, watchRepository, watchWalk } from './watch.js';

/** Up to this many files, Node looks at them all in less time than it takes to start git twice. */
export const SMALL_TREE_FILES = 500;

/** A new base costs a pass over all the files, so a larger tree drifts further before it gets one. */
const DRIFT_FILES = 32;
const DRIFT_SHARE = 1 / 200;

interface Measurement {
  /** Undefined if there was none, or it was damaged. */
  base: Base | undefined;
  delta: Difference[];
  /** Set if the tree is small, or git cannot list it. */
  watch?: Watch;
  /** The tree is large, and had to be measured without an index. */
  lacksIndex: boolean;
}

/** Measures one repository's files against its base, and leaves in the cache what will speed the next scan. */
export function scanTree(tree: Tree): Scan {
  const state = loadState(tree);
  const watch = state.watch && isUnchanged(tree, state.watch) ? state.watch : undefined;
  if (watch && state.scan && areCurrent(tree, state.readings) && isIntact(tree, state.base)) return state.scan;

  const reader = new VersionReader(tree, state.readings);
  const measured = watch ? measureAll(tree, state.base, watch.listing, reader, watch) : measure(tree, state, reader);
  const fingerprint = new Fingerprint()
    .include(measured.base?.fingerprint)
    .apply(tree.prefix, measured.delta)
    .toString();
  const rebased = needsRebase(measured, reader) ? rebase(tree, measured, fingerprint) : undefined;
  const base = rebased ?? measured.base;
  const part = { prefix: tree.prefix, base: base?.id, delta: rebased ? [] : measured.delta };
  const scan = { part, fingerprint, folders: reader.folders };

  if (measured.watch) {
    saveState(tree, { base, readings: reader.readings, watch: measured.watch, scan });
  } else if (rebased || reader.hasLearned || reader.fileReadings.length < state.readings.length) {
    // A first index takes the place of the readings of the whole tree.
    saveState(tree, { base, readings: measured.lacksIndex && rebased?.indexed ? [] : reader.fileReadings });
  }
  return scan;
}

function measure(tree: Tree, state: State, reader: VersionReader): Measurement {
  const { base } = state;
  const raw = listWithGit(tree);
  if (!raw) {
    const { listing, walk } = listByWalking(tree);
    return measureAll(tree, base, listing, reader, watchWalk(tree, listing, walk));
  }
  const delta = base && compareByIndex(tree, base, raw, reader);
  return delta ? { base, delta, lacksIndex: false } : measureListed(tree, state, raw, reader);
}

function measureListed(tree: Tree, state: State, raw: RawListing, reader: VersionReader): Measurement {
  const listing = parseListing(tree, raw);
  const repository = listing.length <= SMALL_TREE_FILES ? userRepository(tree) : undefined;
  const watch = repository && watchRepository(tree, repository, listing, state.watch);
  return measureAll(tree, state.base, listing, reader, watch);
}

/** Looks at every listed path. */
function measureAll(
  tree: Tree,
  base: Base | undefined,
  listing: Listing,
  reader: VersionReader,
  watch: Watch | undefined,
): Measurement {
  const earlier = filesOf(tree, base);
  const files: Files = new Map();
  for (const [path, tracked] of listing) {
    const version = reader.read(path, earlier?.get(path));
    if (version) files.set(path, toEntry(version, tracked));
  }
  return { base: earlier && base, delta: compareFiles(earlier ?? new Map(), files), watch, lacksIndex: !watch };
}

function needsRebase({ base, delta, watch, lacksIndex }: Measurement, reader: VersionReader): boolean {
  if (!base || lacksIndex) return true;
  // In a large tree, a file that was only touched slows each scan as much as one that changed.
  const reread = watch ? 0 : reader.fileReadings.length;
  return Math.max(delta.length, reread) > DRIFT_FILES + base.size * DRIFT_SHARE;
}

function rebase(tree: Tree, { base, delta, watch }: Measurement, fingerprint: string): Base | undefined {
  if (!isWritable(tree.folders.cache)) return undefined;
  const earlier = base ? filesOf(tree, base) : new Map();
  if (!earlier) return undefined;
  const files = applyDifferences(earlier, delta);
  const written = writeBase(tree, files, fingerprint, base);
  return written && !watch ? indexBase(tree, written, files) : written;
}

function filesOf(tree: Tree, base: Base | undefined): Files | undefined {
  const manifest = base && readBase(tree, base);
  return manifest && parseManifest(manifest);
}

function isIntact(tree: Tree, base: Base | undefined): boolean {
  return !base || sealOf(manifestFile(tree.folders.cache, base.id)) === base.seal;
}
