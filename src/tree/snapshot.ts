import { LIMITS } from '../config/limits.js';
import { BASE_ID_PATTERN, isWritable, keepWarm } from './cache.js';
import { shareEnvironment } from './environment.js';
import { FINGERPRINT_PATTERN, Fingerprint } from './fingerprint.js';
import { openNestedTree, openTree } from './open.js';
import { scanTree } from './scan.js';
import type { Scan, Snapshot, Tree, TreeFolders } from './types.js';
import { ENTRY_PATTERN } from './versions.js';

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

/** Strict, because snapshots come out of sandboxes, and a base's id becomes a file name. */
export function isSnapshot(value: unknown): value is Snapshot {
  if (!hasOnlyKeys(value, ['fingerprint', 'parts']) || !matches(value.fingerprint, FINGERPRINT_PATTERN)) return false;
  return value.parts === undefined || (Array.isArray(value.parts) && value.parts.every(isPart));
}

function scanWithNested(tree: Tree): Scan[] {
  const scan = scanTree(tree);
  const nested = scan.folders.flatMap((path) => openNestedTree(tree, path) ?? []);
  return [scan, ...nested.flatMap(scanWithNested)];
}

function isPart(value: unknown): boolean {
  if (!hasOnlyKeys(value, ['prefix', 'base', 'delta'])) return false;
  const { prefix, base, delta } = value;
  return (
    (prefix === '' || (typeof prefix === 'string' && prefix.endsWith('/') && isRelativePath(prefix.slice(0, -1)))) &&
    (base === undefined || matches(base, BASE_ID_PATTERN)) &&
    Array.isArray(delta) &&
    delta.every(isDifference)
  );
}

function isDifference(value: unknown): boolean {
  if (!hasOnlyKeys(value, ['path', 'before', 'after']) || !isRelativePath(value.path)) return false;
  return [value.before, value.after].every((entry) => entry === undefined || matches(entry, ENTRY_PATTERN));
}

/** Callers read the files that a change names, so no path may lead out of the tree. */
function isRelativePath(value: unknown): boolean {
  if (typeof value !== 'string' || value.includes('\0') || /[\u0100-\uffff]/.test(value)) return false;
  return value.split('/').every((step) => step !== '' && step !== '.' && step !== '..');
}

function hasOnlyKeys(value: unknown, keys: string[]): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.keys(value).every((key) => keys.includes(key));
}

function matches(value: unknown, pattern: RegExp): boolean {
  return typeof value === 'string' && pattern.test(value);
}
