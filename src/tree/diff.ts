import { manifestFile } from './cache.js';
import { readBytes } from './disk.js';
import { Fingerprint } from './fingerprint.js';
import { compareFiles, type Files, parseManifest } from './manifest.js';
import { toText } from './paths.js';
import type { BytePath, Change, Difference, Snapshot, SnapshotPart } from './types.js';
import { isTracked, versionOf } from './versions.js';

const NO_FILES: SnapshotPart = { prefix: '', delta: [] };

/** The files that differ, in order of path. Undefined if either state is no longer known in full. */
export function diffSnapshots(from: Snapshot, to: Snapshot, cache: string): Change[] | undefined {
  if (from.fingerprint === to.fingerprint) return [];
  const differences = from.parts && to.parts && diffAllParts(from.parts, to.parts, cache);
  if (!differences) return undefined;
  // They must lead from one fingerprint to the other. If not, a manifest or a snapshot is damaged.
  if (new Fingerprint().include(from.fingerprint).apply('', differences).toString() !== to.fingerprint)
    return undefined;
  return differences.map(toChange).filter(({ before, after }) => before !== after);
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

/** Goes back from one state to its base, across to the other base, and on to the other state. */
function diffParts(from: SnapshotPart, to: SnapshotPart, cache: string): Difference[] | undefined {
  const across = from.base === to.base ? [] : diffBases(from.base, to.base, cache);
  if (!across) return undefined;
  const back = from.delta.map(({ path, before, after }) => ({ path, before: after, after: before }));
  const total = new Map<BytePath, Difference>();
  for (const step of [...back, ...across, ...to.delta]) {
    total.set(step.path, { ...(total.get(step.path) ?? step), after: step.after });
  }
  return [...total.values()];
}

function diffBases(from: string | undefined, to: string | undefined, cache: string): Difference[] | undefined {
  const [earlier, later] = [from, to].map((id): Files | undefined => {
    const manifest = id ? readBytes(manifestFile(cache, id)) : Buffer.alloc(0);
    return manifest && parseManifest(manifest);
  });
  return earlier && later && compareFiles(earlier, later);
}

function toChange({ path, before, after }: Difference): Change {
  return {
    path: toText(path),
    ...(before && { before: versionOf(before) }),
    ...(after && { after: versionOf(after) }),
    tracked: isTracked(before) || isTracked(after),
  };
}
