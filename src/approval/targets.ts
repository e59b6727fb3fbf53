import { readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { LIMITS } from '../config/limits.js';
import { ifReachable, lstat } from '../tree/disk.js';
import { realPath } from '../tree/git-layout.js';
import { globMatches, segmentsOf } from './risk/paths.js';

const GLOB = /[*?[]/;
const MOST_LINKS = 40;

/** The real paths that an absolute path stands for now. It may hold globs, and need not exist. */
export function targetsOf(path: string): string[] {
  if (startsUnknown(path) || path.includes('\0')) return [];
  return segmentsOf(path).reduce(descend, ['/']);
}

/** The analysis spells a folder that only the shell knows with `*`. */
export function startsUnknown(path: string): boolean {
  return path.startsWith('/*');
}

function entriesOf(folder: string): string[] {
  return ifReachable(() => readdirSync(folder)) ?? [];
}

function descend(folders: string[], segment: string): string[] {
  const paths = folders.flatMap((folder) => {
    const matches = GLOB.test(segment) ? entriesOf(folder).filter((name) => globMatches(segment, name)) : [];
    // A name such as `[id].ts` may also be meant as it stands.
    const asWritten = /[*?]/.test(segment) ? [] : [segment];
    return [...asWritten, ...matches].map((name) => join(folder, name));
  });
  if (paths.length > LIMITS.globMatches) throw new Error(`a glob matches more than ${LIMITS.globMatches} files`);
  return paths.map((path) => followed(path));
}

/** Also follows a link whose target is yet to be written. */
function followed(path: string, links = 0): string {
  if (links > MOST_LINKS || !lstat(path)?.isSymbolicLink()) return path;
  const existing = ifReachable(() => realpathSync.native(path));
  return existing ?? followed(realPath(resolve(dirname(path), readlinkSync(path))), links + 1);
}
