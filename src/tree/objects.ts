import { ownEnvironment } from './environment.js';
import { type Repository, runGit } from './git.js';
import { gitDirectory } from './git-layout.js';
import { splitRecords } from './paths.js';
import type { BytePath, Version } from './types.js';
import { ENTRY_PATTERN } from './validate.js';
import { blobIdOf, toEntry } from './versions.js';

/** Paths and what git stores for each. Undefined stands for a deletion. */
export type StoredFiles = Map<BytePath, Version | undefined>;

/** The text that a change's `before` or `after` stands for, if the repository has ever stored those bytes. */
export function readVersion(root: string, version: Version | undefined): string | undefined {
  const directory = gitDirectory(root);
  if (!directory || !version || !ENTRY_PATTERN.test(toEntry(version, true))) return undefined;
  const repository = { directory: root, gitDirectory: directory, environment: ownEnvironment() };
  const result = runGit(repository, ['cat-file', 'blob', blobIdOf(version)]);
  return result?.status === 0 ? result.output.toString() : undefined;
}

/** Empty if there is no such commit. */
export function filesOfCommit(repository: Repository, commit: string | undefined): StoredFiles {
  const files: StoredFiles = new Map();
  const result = commit ? runGit(repository, ['ls-tree', '-r', '-z', commit]) : undefined;
  // Each record is `<mode> <type> <id>\t<path>`.
  for (const record of splitRecords(result?.output)) {
    const tab = record.indexOf('\t');
    const [mode, , id] = record.slice(0, tab).split(' ');
    files.set(record.slice(tab + 1), `${mode}:${id}`);
  }
  return files;
}

/** The files that differ between two commits, as they are in the second. */
export function filesChanged(repository: Repository, from: string | undefined, to: string | undefined): StoredFiles {
  const files: StoredFiles = new Map();
  if (!to || from === to) return files;
  if (!from) return filesOfCommit(repository, to);
  const result = runGit(repository, ['diff-tree', '-r', '-z', '--no-renames', '--no-abbrev', from, to]);
  // Records alternate: `:<mode> <mode> <id> <id> <status>`, then the path.
  const records = splitRecords(result?.output);
  for (let index = 0; index + 1 < records.length; index += 2) {
    const [description = '', path = ''] = records.slice(index, index + 2);
    const [, mode, , id, status] = description.split(' ');
    files.set(path, status === 'D' ? undefined : `${mode}:${id}`);
  }
  return files;
}

/** Tracked files that a sparse checkout leaves off the disk. */
export function filesLeftOut(repository: Repository): Set<BytePath> {
  const records = splitRecords(runGit(repository, ['ls-files', '-z', '-t'])?.output);
  return new Set(records.filter((record) => record.startsWith('S ')).map((record) => record.slice(2)));
}
