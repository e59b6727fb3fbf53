import { readGit, userRepository } from './git.js';
import type { Files } from './manifest.js';
import { isExcluded, splitRecords } from './paths.js';
import type { BytePath, Listing, Tree } from './types.js';
import { isTracked } from './versions.js';

/**
 * What `git ls-files -t` prints: the untracked paths in order, then the tracked ones.
 * Each record is a status letter, a space, a path and a NUL.
 */
export type RawListing = Buffer;

const UNTRACKED = '?';
const TRACKED = 'H';
const LONGEST_STRIDE = 64 * 1024;

/** Tracked files, and untracked ones that are not ignored. Undefined outside git, or if git is not installed. */
export function listWithGit(tree: Tree): RawListing | undefined {
  const repository = userRepository(tree);
  return repository && readGit(repository, ['ls-files', '-z', '-t', '--cached', '--others', '--exclude-standard']);
}

export function parseListing(tree: Tree, raw: RawListing): Listing {
  // A file in conflict is listed once for each side.
  return [...new Map(splitRecords(raw).flatMap((record) => parseRecord(tree, record)))];
}

/** What git would list if the tree held just these files. */
export function formatListing(files: Files): RawListing {
  const untracked: string[] = [];
  const tracked: string[] = [];
  for (const [path, entry] of files) {
    if (isTracked(entry)) tracked.push(`${TRACKED} ${path}\0`);
    else untracked.push(`${UNTRACKED} ${path}\0`);
  }
  return Buffer.from(untracked.join('') + tracked.join(''), 'latin1');
}

/**
 * The paths whose records differ, and whether each is now tracked, or undefined if it is no longer listed.
 * Equal stretches are skipped unparsed, so the cost is that of the differences.
 */
export function compareListings(
  tree: Tree,
  earlier: RawListing,
  later: RawListing,
): Map<BytePath, boolean | undefined> {
  const gone: [BytePath, undefined][] = [];
  const listed: Listing = [];
  let [earlierAt, laterAt] = [0, 0];
  while (earlierAt < earlier.length || laterAt < later.length) {
    const [was, is] = [recordAt(earlier, earlierAt), recordAt(later, laterAt)];
    if (was === is) {
      const length = lengthOfEqualRecords(earlier.subarray(earlierAt), later.subarray(laterAt));
      if (length === 0) throw new Error(`git's list of the files in ${tree.directory} is cut short`);
      earlierAt += length;
      laterAt += length;
    } else if (was !== undefined && (is === undefined || sortKey(was) <= sortKey(is))) {
      gone.push([pathOf(was), undefined]);
      earlierAt += was.length + 1;
    } else if (is !== undefined) {
      listed.push(...parseRecord(tree, is));
      laterAt += is.length + 1;
    }
  }
  return new Map<BytePath, boolean | undefined>([...gone, ...listed]);
}

function parseRecord(tree: Tree, record: string): Listing {
  const path = pathOf(record);
  const tracked = record[0] !== UNTRACKED;
  return tracked || !isExcluded(tree, path) ? [[path, tracked]] : [];
}

/** A nested repository is listed with a final slash. */
function pathOf(record: string): BytePath {
  return record.slice(2, record.endsWith('/') ? -1 : undefined);
}

function sortKey(record: string): string {
  return record[0] === UNTRACKED ? record : TRACKED + record.slice(1);
}

function recordAt(raw: RawListing, start: number): string | undefined {
  const end = raw.indexOf(0, start);
  return end === -1 ? undefined : raw.toString('latin1', start, end);
}

/** How many bytes of whole records two listings begin with in common. */
function lengthOfEqualRecords(one: RawListing, other: RawListing): number {
  const limit = Math.min(one.length, other.length);
  let length = 0;
  for (let stride = LONGEST_STRIDE; stride >= 1; stride /= 4) {
    while (length + stride <= limit && one.compare(other, length, length + stride, length, length + stride) === 0) {
      length += stride;
    }
  }
  return one.subarray(0, length).lastIndexOf(0) + 1;
}
