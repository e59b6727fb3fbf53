import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { attempt } from '../receipts/faults.js';
import { PRIVATE_FOLDER } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { takeSnapshot } from '../tree/snapshot.js';
import type { Snapshot, TreeFolders } from '../tree/types.js';

/** The work tree as it is now. Undefined, with a logged fault, if that cannot be known. */
export function snapshotOf(home: string, workTree: string): Snapshot | undefined {
  return withTreeFolders(home, (folders) => takeSnapshot(workTree, folders));
}

export function withTreeFolders<Result>(home: string, use: (folders: TreeFolders) => Result): Result | undefined {
  return attempt(home, 'fingerprint', () => {
    const scratch = makeScratch(home);
    try {
      return use({ cache: layout.treeCache(home), scratch });
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}

/** In the home if possible, where no sandboxed command can slip settings to the git that we start. */
function makeScratch(home: string): string {
  try {
    mkdirSync(layout.scratch(home), { recursive: true, mode: PRIVATE_FOLDER });
    return mkdtempSync(`${layout.scratch(home)}/`);
  } catch {
    return mkdtempSync(`${process.env.TMPDIR || '/tmp'}/stalegreen-`);
  }
}
