import type { Snapshot } from './types.js';

export const ENTRY_PATTERN = /^(?:100644|100755|120000):[0-9a-f]{40}[tu]$/;
const FINGERPRINT_PATTERN = /^[0-9a-f]{32}$/;
/** A manifest's fingerprint, and a digest of which of its files are tracked. */
const BASE_ID_PATTERN = /^[0-9a-f]{32}-[0-9a-f]{16}$/;

/** Strict, because snapshots come out of sandboxes, and a base's id becomes a file name. */
export function isSnapshot(value: unknown): value is Snapshot {
  if (!hasOnlyKeys(value, ['fingerprint', 'parts']) || !matches(value.fingerprint, FINGERPRINT_PATTERN)) return false;
  return value.parts === undefined || (Array.isArray(value.parts) && value.parts.every(isPart));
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
