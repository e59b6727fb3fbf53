import type { BytePath, Difference, Entry } from './types.js';
import { ENTRY_LENGTH } from './versions.js';

/** The files of one state, in order of path. */
export type Files = Map<BytePath, Entry>;

/** Files as they are stored: for each, its path, a NUL and its entry. */
export type Manifest = Buffer;

export function formatManifest(files: Files): Manifest {
  return Buffer.from(Array.from(files, ([path, entry]) => `${path}\0${entry}`).join(''), 'latin1');
}

export function parseManifest(manifest: Manifest): Files {
  const text = manifest.toString('latin1');
  const files: Files = new Map();
  for (let start = 0, end = text.indexOf('\0'); end !== -1; end = text.indexOf('\0', start)) {
    const path = text.slice(start, end);
    start = end + 1 + ENTRY_LENGTH;
    files.set(path, text.slice(end + 1, start));
  }
  return files;
}

/** A binary search, for when parsing the whole manifest would cost more than all the rest. */
export function findEntry(manifest: Manifest, wanted: BytePath): Entry | undefined {
  // Both bounds are always at the start of a record.
  let low = 0;
  let high = manifest.length;
  while (low < high) {
    const pathEnd = manifest.indexOf(0, Math.max(low, ((low + high) >>> 1) - ENTRY_LENGTH));
    if (pathEnd === -1) return undefined;
    const previous = manifest.lastIndexOf(0, pathEnd - 1);
    const start = previous === -1 ? 0 : previous + 1 + ENTRY_LENGTH;
    const end = pathEnd + 1 + ENTRY_LENGTH;
    const path = manifest.toString('latin1', start, pathEnd);
    if (path === wanted) return manifest.toString('latin1', pathEnd + 1, end);
    if (path < wanted) low = end;
    // Only damage puts a record's start at or past the upper bound.
    else high = Math.min(start, high - 1);
  }
  return undefined;
}

export function compareFiles(earlier: Files, later: Files): Difference[] {
  const differences: Difference[] = [];
  for (const [path, before] of earlier) {
    const after = later.get(path);
    if (before !== after) differences.push({ path, before, after });
  }
  for (const [path, after] of later) if (!earlier.has(path)) differences.push({ path, after });
  return differences;
}

export function applyDifferences(files: Files, differences: Difference[]): Files {
  const changed = new Map(differences.map(({ path, after }) => [path, after]));
  const result: Files = new Map();
  for (const path of [...files.keys(), ...changed.keys()].sort()) {
    const entry = changed.has(path) ? changed.get(path) : files.get(path);
    if (entry) result.set(path, entry);
  }
  return result;
}
