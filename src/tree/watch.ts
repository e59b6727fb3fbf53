import { join, resolve } from 'node:path';
import { lstat, stat } from './disk.js';
import { type Repository, readGit } from './git.js';
import { commonDirectory } from './git-layout.js';
import { isExcluded, onDisk, parentOf, splitRecords, toText } from './paths.js';
import { stampOf, stampToRemember, UNSETTLED } from './stamp.js';
import type { BytePath, Listing, Tree } from './types.js';
import { findIgnored, folderDigest, type Walk, walkTree } from './walk.js';

/** Everything that a listing depends on. While none of it changes, git need not be asked again. */
export interface Watch {
  listing: Listing;
  /** The git directory and environment that it was made with. */
  setting: string;
  /** The stamp of the user's index. */
  index: string;
  /** Config and exclude files, each an absolute path and a stamp. They need not exist. */
  configFiles: [string, string][];
  /** Each `.gitignore` and its stamp. */
  ignoreFiles: [BytePath, string][];
  /** Each folder where a new file could count. Saving a file often changes the stamp, but not the digest of names. */
  folders: [path: BytePath, stamp: string, digest: string][];
  ignoredFolders: BytePath[];
}

const MOST_FOLDERS = 1000;

export function isUnchanged(tree: Tree, watch: Watch): boolean {
  return (
    watch.index === stampOf(stat(indexFile(tree))) &&
    hasSameRules(tree, watch) &&
    watch.folders.every(
      ([folder, stamp, digest]) =>
        stamp === stampOf(lstat(onDisk(tree.directory, folder))) || digest === folderDigest(tree, folder),
    )
  );
}

/** A watch for a listing that came from `walk`. */
export function watchWalk(tree: Tree, listing: Listing, walk: Walk): Watch {
  const remember = (file: string | Buffer): string => stampToRemember(stat(file), tree.startedAt);
  const folders = walk.folders.map(([folder, digest]): Watch['folders'][number] => {
    const stamp = stampToRemember(lstat(onDisk(tree.directory, folder)), tree.startedAt);
    // A name that appeared after the scan began may be in the digest and yet not in the listing.
    return [folder, stamp, stamp === UNSETTLED ? UNSETTLED : digest];
  });
  return {
    listing,
    setting: settingOf(tree),
    index: remember(indexFile(tree)),
    configFiles: [],
    ignoreFiles: walk.ignoreFiles.map((path) => [path, remember(onDisk(tree.directory, path))]),
    folders,
    ignoredFolders: [],
  };
}

/** A watch for a listing that came from git. What still holds of the previous one spares further calls. */
export function watchRepository(
  tree: Tree,
  repository: Repository,
  listing: Listing,
  previous: Watch | undefined,
): Watch | undefined {
  const known = previous && hasSameRules(tree, previous) ? previous : undefined;
  const found = findFolders(tree, repository, listing, known);
  if (!found) return undefined;
  const configFiles =
    known?.configFiles ??
    findConfigFiles(repository).map((file): [string, string] => [file, stampToRemember(stat(file), tree.startedAt)]);
  return { ...watchWalk(tree, listing, found.walk), configFiles, ignoredFolders: found.ignoredFolders };
}

function hasSameRules(tree: Tree, watch: Watch): boolean {
  return (
    watch.setting === settingOf(tree) &&
    watch.configFiles.every(([file, stamp]) => stamp === stampOf(stat(file))) &&
    watch.ignoreFiles.every(([path, stamp]) => stamp === stampOf(stat(onDisk(tree.directory, path))))
  );
}

function findFolders(
  tree: Tree,
  repository: Repository,
  listing: Listing,
  known: Watch | undefined,
): { walk: Walk; ignoredFolders: BytePath[] } | undefined {
  const listed = new Set(listing.map(([path]) => path));
  const occupied = ancestorsOf(listed);
  const knownRules = new Set(known?.ignoreFiles.map(([path]) => path));
  const knownIgnored = new Set(known?.ignoredFolders);
  const knownWatched = new Set(known?.folders.map(([path]) => path));
  const ignored = new Set<BytePath>();
  // A folder that is itself listed is a nested repository, and has its own watch.
  const isNested = (path: BytePath): boolean => listed.has(path) && !occupied.has(path);

  const walk = walkTree(tree, MOST_FOLDERS, (level, soFar) => {
    const folders = level.filter(
      ({ path, isFolder }) => isFolder && !isNested(parentOf(path)) && !isExcluded(tree, path),
    );
    const sameRules = soFar.ignoreFiles.every((path) => knownRules.has(path));
    const doubtful: BytePath[] = [];
    for (const { path } of folders) {
      if (occupied.has(path) || (sameRules && knownWatched.has(path))) continue;
      if (sameRules && knownIgnored.has(path)) ignored.add(path);
      else doubtful.push(path);
    }
    for (const path of findIgnored(repository, doubtful, tree.folders.scratch)) ignored.add(path);
    return folders.filter(({ path }) => !ignored.has(path));
  });
  return walk && { walk, ignoredFolders: [...ignored] };
}

function ancestorsOf(paths: Set<BytePath>): Set<BytePath> {
  const folders = new Set<BytePath>(['']);
  for (const path of paths) {
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  return folders;
}

/** The files that git read its settings and excludes from, and those that it would read if they existed. */
function findConfigFiles(repository: Repository): string[] {
  const { directory, gitDirectory, environment } = repository;
  const home = environment.HOME ?? environment.USERPROFILE ?? '/';
  const personal = join(environment.XDG_CONFIG_HOME ?? join(home, '.config'), 'git');
  const files = [
    environment.GIT_CONFIG_GLOBAL ?? join(home, '.gitconfig'),
    join(personal, 'config'),
    join(personal, 'ignore'),
    join(commonDirectory(gitDirectory), 'info/exclude'),
    join(gitDirectory, 'config.worktree'),
  ];
  // Records alternate: `file:<origin>`, then `<key>\n<value>`.
  const settings = readGit(repository, ['config', '-z', '--list', '--show-origin']);
  for (const record of splitRecords(settings).map(toText)) {
    const file = /^(?:file:|core\.excludesfile\n)(.+)/s.exec(record)?.[1];
    if (file) files.push(file.startsWith('~/') ? join(home, file.slice(2)) : file);
  }
  return [...new Set(files.map((file) => resolve(directory, file)))];
}

function settingOf({ gitDirectory, excluded, environment }: Tree): string {
  return JSON.stringify([gitDirectory, excluded, environment]);
}

function indexFile(tree: Tree): string {
  return tree.gitDirectory ? `${tree.gitDirectory}/index` : `${tree.directory}/.git/index`;
}
