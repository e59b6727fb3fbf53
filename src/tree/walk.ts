import { readdirSync } from 'node:fs';
import { shortHash } from '../text/hash.js';
import { ifReachable } from './disk.js';
import { feedGit, type Repository } from './git.js';
import { onDisk, splitRecords } from './paths.js';
import type { BytePath, Tree } from './types.js';

export interface WalkEntry {
  path: BytePath;
  name: BytePath;
  isFolder: boolean;
}

export interface Walk {
  files: BytePath[];
  /** Each folder entered, with a digest of the names in it. */
  folders: [BytePath, string][];
  ignoreFiles: BytePath[];
}

/** Picks the entries that count from all those at one depth, so that git is asked once a level. */
export type LevelFilter = (level: WalkEntry[], soFar: Walk) => WalkEntry[];

/** Walks breadth first, following no link. Undefined once more than `limit` entries have been kept. */
export function walkTree(tree: Tree, limit: number, keep: LevelFilter): Walk | undefined {
  const walk: Walk = { files: [], folders: [], ignoreFiles: [] };
  for (let pending: BytePath[] = ['']; pending.length > 0; ) {
    const level = pending.flatMap((folder) => {
      const entries = readFolder(tree, folder);
      walk.folders.push([folder, digestOf(entries)]);
      return entries;
    });
    for (const entry of level) if (entry.name === '.gitignore') walk.ignoreFiles.push(entry.path);
    const visible = level.filter((entry) => entry.name !== '.git');
    pending = [];
    for (const entry of keep(visible, walk)) (entry.isFolder ? pending : walk.files).push(entry.path);
    if (walk.files.length + walk.folders.length + pending.length > limit) return undefined;
  }
  return walk;
}

export function folderDigest(tree: Tree, folder: BytePath): string {
  return digestOf(readFolder(tree, folder));
}

/** Those of `paths` that the ignore rules match. None if git is not installed. */
export function findIgnored(repository: Repository, paths: BytePath[], scratch: string): BytePath[] {
  if (paths.length === 0) return [];
  // The `./` keeps a leading colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join('');
  const result = feedGit(repository, ['check-ignore', '--no-index', '-z', '--stdin'], input, scratch);
  if (result && result.status > 1) throw new Error(`git check-ignore failed: ${result.complaint.trim()}`);
  return splitRecords(result?.output).map((path) => path.slice('./'.length));
}

function readFolder(tree: Tree, folder: BytePath): WalkEntry[] {
  const location = onDisk(tree.directory, folder);
  const entries = ifReachable(() => readdirSync(location, { withFileTypes: true, encoding: 'latin1' })) ?? [];
  const prefix = folder && `${folder}/`;
  return entries.map((entry) => ({ path: prefix + entry.name, name: entry.name, isFolder: entry.isDirectory() }));
}

function digestOf(entries: WalkEntry[]): string {
  return shortHash(entries.map(({ name, isFolder }) => (isFolder ? `${name}/` : name)).join('\0'));
}
