import { lstatSync } from 'node:fs';
import { loadCrypto } from './builtins.js';
import { cacheFile } from './cache.js';
import { ifReachable, sealOf, tryWrite } from './disk.js';
import { privateRepository, runGit } from './git.js';
import type { Files } from './manifest.js';
import { onDisk, splitRecords } from './paths.js';
import { COARSE_TICK_MS } from './stamp.js';
import type { BytePath, Tree } from './types.js';
import { blobIdOf, MODE_LENGTH, versionOf } from './versions.js';

// Version 2 of https://git-scm.com/docs/index-format
const HEADER_BYTES = 12;
const ID_OFFSET = 40;
const FLAGS_OFFSET = 60;
const PATH_OFFSET = 62;
const LONGEST_STATED_PATH = 0xfff;
const BILLION = 1_000_000_000n;

/**
 * Writes a git index of our own for the files of a manifest, so that git, which is many times faster at it than
 * Node, can tell which of them have been touched since. Returns its seal. `git update-index` cannot make it: it
 * stops at an unreadable or vanishing file, and trusts a young one whose mtime was set back.
 */
export function writeStatIndex(tree: Tree, files: Files): string | undefined {
  const body = Buffer.alloc([...files.keys()].reduce((sum, path) => sum + recordBytes(path), HEADER_BYTES));
  body.write('DIRC');
  body.writeUInt32BE(2, 4);
  body.writeUInt32BE(files.size, 8);
  let offset = HEADER_BYTES;
  for (const [path, entry] of files) {
    const mode = Number.parseInt(entry.slice(0, MODE_LENGTH), 8);
    statFields(tree, path, mode).forEach((field, position) => {
      body.writeUInt32BE(field, offset + position * 4);
    });
    body.write(blobIdOf(versionOf(entry)), offset + ID_OFFSET, 'hex');
    body.writeUInt16BE(Math.min(path.length, LONGEST_STATED_PATH), offset + FLAGS_OFFSET);
    body.write(path, offset + PATH_OFFSET, 'latin1');
    offset += recordBytes(path);
  }
  return tryWrite(
    cacheFile(tree, 'indexes'),
    Buffer.concat([body, loadCrypto().createHash('sha1').update(body).digest()]),
  );
}

/** The files of the index that may have changed since it was written. Undefined if it cannot vouch for the others. */
export function findTouched(tree: Tree, seal: string): Set<BytePath> | undefined {
  const file = cacheFile(tree, 'indexes');
  const repository = privateRepository(tree, { GIT_INDEX_FILE: file });
  const result = runGit(repository, ['diff-files', '-z', '--name-only', '--ignore-submodules=dirty']);
  // Checked afterwards, since git takes a missing index for an empty one.
  if (result?.status !== 0 || sealOf(file) !== seal) return undefined;
  return new Set(splitRecords(result.output));
}

/** A path ends with one to eight NULs. */
function recordBytes(path: BytePath): number {
  return (PATH_OFFSET + path.length + 8) & ~7;
}

/** A file too young for git's clock gets zeros, so that git always reports it. */
function statFields(tree: Tree, path: BytePath, mode: number): number[] {
  const stats = ifReachable(() => lstatSync(onDisk(tree.directory, path), { bigint: true }));
  if (!stats || stats.ctimeMs >= tree.startedAt - COARSE_TICK_MS) return [0, 0, 0, 0, 0, 0, mode];
  const { ctimeNs, mtimeNs, dev, ino, uid, gid, size } = stats;
  const times = [ctimeNs / BILLION, ctimeNs % BILLION, mtimeNs / BILLION, mtimeNs % BILLION];
  return [...times, dev, ino, BigInt(mode), uid, gid, size].map((field) => Number(BigInt.asUintN(32, field)));
}
