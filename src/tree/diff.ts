import { readManifest } from './cache.js';
import { Fingerprint } from './fingerprint.js';
import { applyChanges, compareWithManifest, type Difference, type Manifest, ManifestCursor } from './manifest.js';
import { toText } from './paths.js';
import type { BytePath, Change, Entry, Snapshot, SnapshotPart } from './types.js';
import { isTracked, versionOf } from './versions.js';

const NO_FILES: SnapshotPart = { prefix: '', delta: [] };

/** The files that differ, in order of path. Undefined if either state is no longer known in full. */
export function diffSnapshots(from: Snapshot, to: Snapshot, cache: string): Change[] | undefined {
  if (from.fingerprint === to.fingerprint) return [];
  const differences = from.parts && to.parts && diffAllParts(from.parts, to.parts, cache);
  if (!differences) return undefined;
  const sum = new Fingerprint().include(from.fingerprint);
  const changes: Change[] = [];
  for (const difference of differences) {
    const before = difference.before && versionOf(difference.before);
    const after = difference.after && versionOf(difference.after);
    if (before === after) continue;
    sum.replace(difference.path, before, after);
    const tracked = isTracked(difference.before) || isTracked(difference.after);
    changes.push({ path: toText(difference.path), ...(before && { before }), ...(after && { after }), tracked });
  }
  // The changes must lead from one fingerprint to the other. If not, a manifest or a snapshot is damaged.
  return sum.toString() === to.fingerprint ? changes : undefined;
}

/** A file moves from one part to another when its folder becomes, or stops being, a repository. */
function diffAllParts(from: SnapshotPart[], to: SnapshotPart[], cache: string): Difference[] | undefined {
  const earlier = new Map(from.map((part) => [part.prefix, part]));
  const later = new Map(to.map((part) => [part.prefix, part]));
  const merged = new Map<BytePath, Difference>();
  for (const prefix of new Set([...earlier.keys(), ...later.keys()])) {
    const differences = diffParts(earlier.get(prefix) ?? NO_FILES, later.get(prefix) ?? NO_FILES, cache);
    if (!differences) return undefined;
    for (const difference of differences) {
      const path = prefix + difference.path;
      const other = merged.get(path);
      merged.set(path, { path, before: difference.before ?? other?.before, after: difference.after ?? other?.after });
    }
  }
  return [...merged.values()].sort((one, other) => (one.path < other.path ? -1 : 1));
}

function diffParts(from: SnapshotPart, to: SnapshotPart, cache: string): Difference[] | undefined {
  const load = (base: string | undefined): Manifest | undefined => (base ? readManifest(cache, base) : '');
  const earlier = load(from.base);
  const later = to.base === from.base ? earlier : load(to.base);
  if (earlier === undefined || later === undefined) return undefined;

  const moved = to.base === from.base ? [] : compareManifests(earlier, later);
  const paths = new Set([...moved, ...[...from.delta, ...to.delta].map(([path]) => path)]);
  const [entryBefore, entryAfter] = [lookUp(earlier, from), lookUp(later, to)];
  return [...paths].sort().map((path) => ({ path, before: entryBefore(path), after: entryAfter(path) }));
}

function compareManifests(earlier: Manifest, later: Manifest): BytePath[] {
  const entries = new Map(applyChanges(later, []));
  return compareWithManifest(earlier, entries.keys(), (path) => entries.get(path)).map(({ path }) => path);
}

/** The paths must be asked for in order. */
function lookUp(manifest: Manifest, part: SnapshotPart): (path: BytePath) => Entry | undefined {
  const cursor = new ManifestCursor(manifest);
  const delta = new Map(part.delta);
  return (path) => (delta.has(path) ? (delta.get(path) ?? undefined) : cursor.take(path));
}
