import { LIMITS } from '../config/limits.js';
import { lstat } from './disk.js';
import { privateRepository } from './git.js';
import { isExcluded, onDisk, parentOf } from './paths.js';
import type { Listing, Tree } from './types.js';
import { findIgnored, type Walk, type WalkEntry, walkTree } from './walk.js';

/** Outside git nothing else says that these hold dependencies and caches. */
const SKIPPED_FOLDERS = new Set([
  ...['node_modules', 'bower_components', '.pnpm-store', '.next', '.nuxt', '.svelte-kit', '.turbo', '.parcel-cache'],
  ...['__pycache__', '.venv', '.tox', '.nox', '.mypy_cache', '.pytest_cache', '.ruff_cache'],
  ...['.gradle', '.dart_tool', '.terraform', '.cache', '.hg', '.svn', '.jj'],
]);

/** A folder that holds one of these is a virtualenv, a conda environment or a cache such as Cargo's `target`. */
const SKIP_MARKERS = new Set(['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG']);

/** Lists a folder that git cannot list. Throws if it is too large to be a project. */
export function listByWalking(tree: Tree): { listing: Listing; walk: Walk } {
  const walk = walkTree(tree, LIMITS.pathsOutsideGit, (level, soFar) => {
    const candidates = withoutSkipped(tree, level);
    return soFar.ignoreFiles.length > 0 ? withoutIgnored(tree, candidates) : candidates;
  });
  if (!walk) throw tooLarge(tree, `${LIMITS.pathsOutsideGit} files`);
  const paths = walk.files;
  const bytes = paths.reduce((sum, path) => sum + (lstat(onDisk(tree.directory, path))?.size ?? 0), 0);
  if (bytes > LIMITS.bytesOutsideGit) throw tooLarge(tree, `${LIMITS.bytesOutsideGit / 2 ** 30} GiB`);
  return { listing: paths.map((path) => [path, false]), walk };
}

function withoutSkipped(tree: Tree, level: WalkEntry[]): WalkEntry[] {
  const marked = new Set(level.filter(({ name }) => SKIP_MARKERS.has(name)).map(({ path }) => parentOf(path)));
  marked.delete('');
  const isSkipped = ({ path, name, isFolder }: WalkEntry): boolean =>
    marked.has(parentOf(path)) || (isFolder && (SKIPPED_FOLDERS.has(name) || isExcluded(tree, path)));
  return level.filter((entry) => !isSkipped(entry));
}

function withoutIgnored(tree: Tree, level: WalkEntry[]): WalkEntry[] {
  const paths = level.map(({ path }) => path);
  const ignored = new Set(findIgnored(privateRepository(tree), paths, tree.folders.scratch));
  return level.filter(({ path }) => !ignored.has(path));
}

function tooLarge(tree: Tree, limit: string): Error {
  const reason = tree.gitDirectory ? 'git is not installed' : 'it is not a git repository';
  return new Error(`cannot fingerprint ${tree.directory}: ${reason}, and it holds more than ${limit}`);
}
