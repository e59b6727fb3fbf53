import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { quietly } from '../text/quietly.js';

const QUIET = { throwIfNoEntry: false } as const;

/** Codes that describe the path. Any other, such as EIO or EMFILE, means that we cannot know. */
export const FORBIDDEN = ['EACCES', 'EPERM'];
const OUT_OF_REACH = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', ...FORBIDDEN]);

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

/** Undefined if what `look` looks at is missing or forbidden. */
export function ifReachable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (OUT_OF_REACH.has(errorCode(error))) return undefined;
    throw error;
  }
}

export function lstat(path: string | Buffer): Stats | undefined {
  return ifReachable(() => lstatSync(path, QUIET));
}

export function stat(path: string | Buffer): Stats | undefined {
  return ifReachable(() => statSync(path, QUIET));
}

/** Undefined unless it is a regular file: reading a FIFO would never end. */
export function readBytes(path: string): Buffer | undefined {
  return stat(path)?.isFile() ? ifReachable(() => readFileSync(path)) : undefined;
}

export function readText(path: string): string | undefined {
  return readBytes(path)?.toString();
}

/** Undefined unless the file is still the one that `tryWrite` gave this seal for. */
export function readSealed(path: string, seal: string): Buffer | undefined {
  const content = readBytes(path);
  return sealOf(path) === seal ? content : undefined;
}

export function readJson(path: string): unknown {
  return quietly(() => JSON.parse(readFileSync(path, 'utf8')));
}

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Readers see the old file or the new, never a part. Returns its seal, or undefined if it was not written. */
export function tryWrite(path: string, content: string | Buffer): string | undefined {
  // Process ids repeat across sandboxes.
  const draft = `${path}.${Math.random().toString(36).slice(2)}.draft`;
  try {
    makePrivateFolder(dirname(path));
    writeFileSync(draft, content, { mode: 0o600, flag: 'wx' });
    const seal = sealOf(draft);
    renameSync(draft, path);
    return seal;
  } catch {
    if (lstat(draft)) rmSync(draft, { force: true });
    return undefined;
  }
}

/** Stays the same until one of our own files is replaced or damaged. It leaves out ctime, which a rename changes. */
export function sealOf(path: string): string | undefined {
  const stats = lstat(path);
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
}
