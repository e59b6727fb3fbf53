import { shortHash } from '../text/hash.js';
import { type Base, cacheFile, manifestFile, retireManifest, storeManifest } from './cache.js';
import { readSealed, tryWrite } from './disk.js';
import { compareListings, formatListing, type RawListing } from './git-listing.js';
import { type Files, findEntry, formatManifest, type Manifest } from './manifest.js';
import type { VersionReader } from './reader.js';
import { findTouched, writeStatIndex } from './stat-index.js';
import type { Difference, Tree } from './types.js';
import { isTracked, toEntry, versionOf } from './versions.js';

/** Stores `files` for snapshots to be measured from. Undefined if they could not be written. */
export function writeBase(tree: Tree, files: Files, fingerprint: string, previous: Base | undefined): Base | undefined {
  const { cache } = tree.folders;
  const untracked = [...files].filter(([, entry]) => !isTracked(entry)).map(([path]) => path);
  const id = `${fingerprint}-${shortHash([tree.prefix, ...untracked].join('\0'))}`;
  const seal = storeManifest(cache, id, formatManifest(files));
  if (!seal) return undefined;
  if (previous) retireManifest(cache, previous.id);
  return { id, fingerprint, size: files.size, seal };
}

/** Adds what `compareByIndex` needs. */
export function indexBase(tree: Tree, base: Base, files: Files): Base {
  const index = writeStatIndex(tree, files);
  const listing = tryWrite(cacheFile(tree, 'listings'), formatListing(files));
  return index && listing ? { ...base, indexed: { index, listing } } : base;
}

/** Undefined if the manifest is not as it was written. */
export function readBase(tree: Tree, base: Base): Manifest | undefined {
  return readSealed(manifestFile(tree.folders.cache, base.id), base.seal);
}

/**
 * How a large tree differs from its base, looking only at the paths that git reports as touched or lists
 * otherwise than before. Undefined if the base has no index, or a damaged one.
 */
export function compareByIndex(
  tree: Tree,
  base: Base,
  listing: RawListing,
  reader: VersionReader,
): Difference[] | undefined {
  if (!base.indexed) return undefined;
  const earlierListing = readSealed(cacheFile(tree, 'listings'), base.indexed.listing);
  const touched = earlierListing && findTouched(tree, base.indexed.index);
  const manifest = touched && readBase(tree, base);
  if (!earlierListing || !touched || !manifest) return undefined;

  const relisted = compareListings(tree, earlierListing, listing);
  return [...new Set([...touched, ...relisted.keys()])].flatMap((path) => {
    const before = findEntry(manifest, path);
    const tracked = relisted.has(path) ? relisted.get(path) : isTracked(before);
    if (tracked === undefined) return { path, before };
    const version = before && !touched.has(path) ? versionOf(before) : reader.read(path, before);
    const after = version && toEntry(version, tracked);
    return before === after ? [] : { path, before, after };
  });
}
