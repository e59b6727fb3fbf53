import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { errorCode, FORBIDDEN, ifReachable, lstat } from './disk.js';
import { onDisk, parentOf } from './paths.js';
import type { BytePath } from './types.js';

// The recorder looks at a tree from inside a sandbox and the hooks from outside, and both must see the same files.

/** While a sandboxed command runs, bubblewrap leaves an empty, read-only file at each missing path that it protects. */
export function isPlaceholder(stats: Stats): boolean {
  return stats.size === 0 && (stats.mode & 0o222) === 0;
}

/** A sandbox hides a file by forbidding any look, by mounting /dev/null on it, or an empty folder above it. */
export function isHidden(directory: string, path: BytePath): boolean {
  try {
    return lstatSync(onDisk(directory, path)).isCharacterDevice();
  } catch (error) {
    return FORBIDDEN.includes(errorCode(error)) || isInEmptyMount(directory, parentOf(path));
  }
}

function isInEmptyMount(directory: string, folder: BytePath): boolean {
  if (folder === '') return false;
  const location = onDisk(directory, folder);
  const stats = lstat(location);
  if (!stats) return isInEmptyMount(directory, parentOf(folder));
  const isMount = stats.dev !== lstat(onDisk(directory, parentOf(folder)))?.dev;
  return isMount && ifReachable(() => readdirSync(location))?.length === 0;
}
