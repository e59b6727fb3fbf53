import { dirname, join } from 'node:path';
import { stat } from './disk.js';
import { sharedEnvironment } from './environment.js';
import { commonDirectory, gitDirectory, realPath } from './git-layout.js';
import { pathWithin, toBytePath, toText } from './paths.js';
import type { BytePath, Tree, TreeFolders } from './types.js';

/** Where an agent keeps its subagents' checkouts, also while it is still making or removing one. */
const CHECKOUTS = '.claude/worktrees/';

export function openTree(root: string, folders: TreeFolders): Tree {
  if (!stat(root)?.isDirectory()) throw new Error(`${root} is not a folder`);
  const ownHome = pathWithin(root, realPath(dirname(folders.cache)));
  return {
    directory: root,
    gitDirectory: gitDirectory(root),
    prefix: '',
    excluded: ownHome ? [CHECKOUTS, `${toBytePath(ownHome)}/`] : [CHECKOUTS],
    environment: sharedEnvironment(folders.cache),
    folders,
    startedAt: Date.now(),
  };
}

/** The submodule or nested repository at `path`. A linked worktree is no part of the tree that it lies in. */
export function openNestedTree(outer: Tree, path: BytePath): Tree | undefined {
  const directory = join(outer.directory, toText(path));
  const nested = gitDirectory(directory);
  if (!nested || commonDirectory(nested) !== nested) return undefined;
  return { ...outer, directory, gitDirectory: nested, prefix: `${outer.prefix}${path}/` };
}
