import { realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ifReachable, lstat, readText, stat } from './disk.js';
import { ownEnvironment } from './environment.js';
import { runGit } from './git.js';
import { pathWithin } from './paths.js';

const GIT_FILE_PREFIX = 'gitdir: ';

/**
 * The real path of the work tree that holds `directory`, found without starting git.
 * Outside git it is `outsideGit` if that holds the directory, and otherwise the directory itself.
 */
export function findWorkTree(directory: string, outsideGit?: string): string {
  const start = realPath(directory);
  for (let folder = start; ; folder = dirname(folder)) {
    if (gitDirectory(folder)) return folder;
    if (folder === dirname(folder)) break;
  }
  const fallback = outsideGit === undefined ? start : realPath(outsideGit);
  return pathWithin(fallback, start) === undefined ? start : fallback;
}

/** `.git`, or where that file points in a submodule or linked worktree. Undefined if `root` has no repository. */
export function gitDirectory(root: string): string | undefined {
  const dotGit = join(root, '.git');
  const stats = stat(dotGit);
  if (!stats) return undefined;
  const pointer = stats.isFile() ? readText(dotGit) : undefined;
  const directory = pointer?.startsWith(GIT_FILE_PREFIX)
    ? resolve(root, pointer.slice(GIT_FILE_PREFIX.length).trimEnd())
    : dotGit;
  // A sandbox may put an empty `.git` in place to keep a real one from being made.
  return lstat(`${directory}/HEAD`) ? directory : undefined;
}

/** Where the config, hooks and objects are. It is not `directory` itself in a linked worktree. */
export function commonDirectory(directory: string): string {
  return resolve(directory, readText(join(directory, 'commondir'))?.trimEnd() ?? '.');
}

/** Where git looks for this work tree's hooks. Starts git, since `core.hooksPath` may come from any config file. */
export function hooksDirectory(root: string): string | undefined {
  const directory = gitDirectory(root);
  if (!directory) return undefined;
  const repository = { directory: root, gitDirectory: directory, environment: ownEnvironment() };
  const configured = runGit(repository, ['config', '--path', '--get', 'core.hooksPath']);
  if (configured?.status === 0) return resolve(root, configured.output.toString().trimEnd());
  return join(commonDirectory(directory), 'hooks');
}

/** A folder that no longer exists keeps its name under its nearest real ancestor. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  const real = ifReachable(() => realpathSync.native(absolute));
  const parent = dirname(absolute);
  if (real !== undefined || parent === absolute) return real ?? absolute;
  return join(realPath(parent), absolute.slice(parent.length));
}
