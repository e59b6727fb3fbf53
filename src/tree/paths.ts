import { isAbsolute, relative, sep } from 'node:path';
import type { BytePath, Tree } from './types.js';

const NON_ASCII = /[^ -~]/;

export function toBytePath(text: string): BytePath {
  return NON_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}

export function toText(path: BytePath): string {
  return NON_ASCII.test(path) ? Buffer.from(path, 'latin1').toString() : path;
}

/** The form in which node:fs takes `path`. */
export function onDisk(directory: string, path: BytePath): string | Buffer {
  if (!NON_ASCII.test(path)) return `${directory}/${path}`;
  return Buffer.from(`${toBytePath(directory)}/${path}`, 'latin1');
}

/** Empty for a path at the top. */
export function parentOf(path: BytePath): BytePath {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** The way down from `folder` to `target` with forward slashes, or undefined if `target` lies elsewhere. */
export function pathWithin(folder: string, target: string): string | undefined {
  const way = relative(folder, target);
  const steps = way.split(sep);
  return steps[0] === '..' || isAbsolute(way) ? undefined : steps.join('/');
}

export function isExcluded(tree: Tree, path: BytePath): boolean {
  const fromRoot = `${tree.prefix}${path}/`;
  return tree.excluded.some((folder) => fromRoot.startsWith(folder));
}

/** Splits output in which a NUL ends each record. */
export function splitRecords(output: Buffer | undefined): BytePath[] {
  return output?.toString('latin1').split('\0').slice(0, -1) ?? [];
}
