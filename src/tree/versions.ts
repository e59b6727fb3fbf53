import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { shortHash } from '../text/hash.js';
import { loadCrypto } from './builtins.js';
import { ifReachable, lstat } from './disk.js';
import { onDisk, parentOf } from './paths.js';
import { isPlaceholder } from './sandbox.js';
import type { BytePath, Entry, Version } from './types.js';

export const MODE_LENGTH = 6;
const ID_LENGTH = 40;
export const ENTRY_LENGTH = MODE_LENGTH + ':'.length + ID_LENGTH + 't'.length;

const CHUNK_BYTES = 256 * 1024;
/** The path may have become a link or a FIFO since it was looked at. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export const toEntry = (version: Version, tracked: boolean): Entry => version + (tracked ? 't' : 'u');
export const versionOf = (entry: Entry): Version => entry.slice(0, -1);
export const isTracked = (entry: Entry | undefined): boolean => entry?.endsWith('t') === true;
export const blobIdOf = (version: Version): string => version.slice(MODE_LENGTH + 1);

/** FIFOs, sockets and devices have no content, and git does not see them either. */
export function hasContent(stats: Stats | undefined): stats is Stats {
  return stats !== undefined && (stats.isSymbolicLink() || (stats.isFile() && !isPlaceholder(stats)));
}

/** An lstat for paths of one tree. As in git, nothing exists beyond a folder that has become a symlink. */
export function makeInspector(directory: string): (path: BytePath) => Stats | undefined {
  const isFolder = new Map<BytePath, boolean>([['', true]]);
  return function inspect(path: BytePath): Stats | undefined {
    const parent = parentOf(path);
    if (!isFolder.has(parent)) isFolder.set(parent, inspect(parent)?.isDirectory() === true);
    return isFolder.get(parent) ? lstat(onDisk(directory, path)) : undefined;
  };
}

/** Hashes the bytes on disk, which no filter or line-ending rule has touched. Undefined if the file has vanished. */
export function readFileVersion(file: string | Buffer, stats: Stats): Version | undefined {
  const id = ifReachable(() => (stats.isSymbolicLink() ? hashBlob(readlinkSync(file, 'buffer')) : hashFile(file)));
  if (id) return `${modeOf(stats)}:${id}`;
  if (!lstat(file)) return undefined;
  // Of a file that we may not read, the size and mtime are all that can be known.
  return `${modeOf(stats)}:${shortHash(`${stats.size}:${stats.mtimeMs}`).padStart(ID_LENGTH, '0')}`;
}

export function modeOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return '120000';
  return stats.mode & 0o100 ? '100755' : '100644';
}

export function hashBlob(content: Buffer, algorithm = 'sha1'): string {
  return loadCrypto().createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest('hex');
}

let chunk: Buffer | undefined;

function hashFile(file: string | Buffer): string | undefined {
  const descriptor = openSync(file, OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    chunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
    const hash = loadCrypto().createHash('sha1').update(`blob ${stats.size}\0`);
    // Stopping at the size seen keeps a growing log from holding us forever.
    for (let left = stats.size; left > 0; ) {
      const count = readSync(descriptor, chunk, 0, Math.min(left, CHUNK_BYTES), null);
      if (count === 0) break;
      hash.update(chunk.subarray(0, count));
      left -= count;
    }
    return hash.digest('hex');
  } finally {
    closeSync(descriptor);
  }
}
