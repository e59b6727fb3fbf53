import { LIMITS } from '../config/limits.js';
import { isWritable, keepWarm } from './cache.js';
import { shareEnvironment } from './environment.js';
import { Fingerprint } from './fingerprint.js';
import { openNestedTree, openTree } from './open.js';
import { scanTree } from './scan.js';
import type { Scan, Snapshot, Tree, TreeFolders } from './types.js';

/** The present state of the work tree at `root`. Throws when it cannot be known. */
export function takeSnapshot(root: string, folders: TreeFolders): Snapshot {
  const scans = scanWithNested(openTree(root, folders));
  const fingerprint = scans.reduce((sum, scan) => sum.include(scan.fingerprint), new Fingerprint()).toString();
  const parts = scans.map((scan) => scan.part);
  const spelledOut = parts.reduce((count, part) => count + part.delta.length, 0);
  return spelledOut > LIMITS.snapshotPaths ? { fingerprint } : { fingerprint, parts };
}

/** Prepares the cache for a recorder that may not write to it. For hooks only: it shares the caller's environment. */
export function warmCache(root: string, cache: string): void {
  shareEnvironment(cache);
  try {
    const tree = openTree(root, { cache, scratch: cache });
    if (!keepWarm(tree) && isWritable(cache)) scanWithNested(tree);
  } catch {
    // The check must still be armed. Its own snapshot will meet the same fault and report it.
  }
}

function scanWithNested(tree: Tree): Scan[] {
  const scan = scanTree(tree);
  const nested = scan.folders.flatMap((path) => openNestedTree(tree, path) ?? []);
  return [scan, ...nested.flatMap(scanWithNested)];
}
