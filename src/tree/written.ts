import { readFileSync, readlinkSync, type Stats } from 'node:fs';
import { ifReachable, lstat } from './disk.js';
import { type Repository, userRepository } from './git.js';
import { listWithGit, parseListing } from './git-listing.js';
import { filesChanged, filesLeftOut, filesOfCommit, type StoredFiles } from './objects.js';
import { openNestedTree, openTree } from './open.js';
import { onDisk, parentOf, toText } from './paths.js';
import { listByWalking } from './plain-listing.js';
import { readMoves } from './reflog.js';
import type { BytePath, Span, Tree, TreeFolders, Version } from './types.js';
import { blobIdOf, hasContent, hashBlob, makeInspector, modeOf } from './versions.js';

const SHA256_DIGITS = 64;
const SUBMODULE_MODE = '160000';
/** A larger file that was written counts without being compared. */
const LARGEST_COMPARED_BYTES = 64 * 1024 * 1024;

/** What git knows of the time since the first span began. */
interface History {
  /** The commit that was HEAD then. */
  baseline: StoredFiles;
  /** What each checkout, pull, merge, rebase or reset put on the disk. */
  checkouts: StoredFiles[];
  /** The paths that commits made within the spans changed. */
  committed: Set<BytePath>;
}

/**
 * The files created, changed or deleted within the spans, judged by their times, with no earlier snapshot.
 * It leaves out what git itself wrote, and what still equals the commit that the first span began on.
 */
export function filesWrittenDuring(root: string, spans: Span[], folders: TreeFolders): string[] {
  return spans.length === 0 ? [] : writtenIn(openTree(root, folders), spans).sort().map(toText);
}

function writtenIn(tree: Tree, spans: Span[]): BytePath[] {
  const raw = listWithGit(tree);
  const repository = raw && userRepository(tree);
  const history = repository && readHistory(repository, spans);
  const listed = (raw ? parseListing(tree, raw) : listByWalking(tree).listing).map(([path]) => path);
  const leftOut = repository ? filesLeftOut(repository) : new Set();
  const inspect = makeInspector(tree.directory);
  const wasWritten = (stats: Stats | undefined): boolean =>
    stats !== undefined && (isWithin(spans, stats.ctimeMs) || isWithin(spans, stats.mtimeMs));
  // A deletion leaves its time on the nearest folder that remains.
  const nearest = (path: BytePath): Stats | undefined =>
    path === '' ? lstat(tree.directory) : (inspect(path) ?? nearest(parentOf(path)));

  return [...new Set([...listed, ...(history?.baseline.keys() ?? [])])].flatMap((path) => {
    const stats = inspect(path);
    if (stats?.isDirectory()) {
      const nested = openNestedTree(tree, path);
      return nested ? writtenIn(nested, spans) : [];
    }
    if (stats ? !hasContent(stats) : leftOut.has(path)) return [];
    if (!wasWritten(stats ?? nearest(parentOf(path)))) return [];
    const holds = (version: Version | undefined): boolean => holdsVersion(onDisk(tree.directory, path), stats, version);
    return history && isExplained(history, path, holds) ? [] : [tree.prefix + path];
  });
}

function readHistory(repository: Repository, spans: Span[]): History {
  const start = Math.min(...spans.map((span) => span.start));
  const moves = readMoves(repository.gitDirectory).filter((move) => move.time >= start);
  const commits = moves.filter((move) => move.isCommit && isWithin(spans, move.time, 1000));
  return {
    baseline: filesOfCommit(repository, moves[0] ? moves[0].from : 'HEAD'),
    checkouts: moves.filter((move) => !move.isCommit).map(({ from, to }) => filesChanged(repository, from, to)),
    committed: new Set(commits.flatMap(({ from, to }) => [...filesChanged(repository, from, to).keys()])),
  };
}

function isExplained(history: History, path: BytePath, holds: (version: Version | undefined) => boolean): boolean {
  if (holds(history.baseline.get(path))) return true;
  // A rebase writes the agent's own commits out again.
  if (history.committed.has(path)) return false;
  return history.checkouts.some((files) => files.has(path) && holds(files.get(path)));
}

/** Whether the file is what git stores as `version`, but for the line endings that a checkout may convert. */
function holdsVersion(file: string | Buffer, stats: Stats | undefined, version: Version | undefined): boolean {
  if (!stats) return version === undefined || version.startsWith(SUBMODULE_MODE);
  if (!version?.startsWith(modeOf(stats)) || stats.size > LARGEST_COMPARED_BYTES) return false;
  const content = ifReachable(() => (stats.isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file)));
  if (!content) return false;
  const id = blobIdOf(version);
  const algorithm = id.length === SHA256_DIGITS ? 'sha256' : 'sha1';
  if (hashBlob(content, algorithm) === id) return true;
  return hashBlob(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), algorithm) === id;
}

/** `roundedDownBy` is how much later than `time` the event may really have been. */
function isWithin(spans: Span[], time: number, roundedDownBy = 0): boolean {
  return spans.some(({ start, end }) => time + roundedDownBy >= start && time <= end);
}
