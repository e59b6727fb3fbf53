/** The copy of the hooks' code in STALEGREEN_HOME, which outlives npx's cache and the checkout it came from. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { layout } from '../receipts/layout.js';
import { readSavedText, replaceFile } from './files.js';
import { shellPath } from './hook-command.js';

export interface RuntimeSource {
  /** The built files. */
  folder: string;
  version: string;
}

const NODE_PATH = 'node-path';
const VERSION = 'version';
/** Hooks do nothing without it, so it comes last and goes first. */
const GLUE = 'hook.sh';

export function hasRuntime(home: string): boolean {
  return fs.existsSync(join(layout.runtime(home), GLUE));
}

/** What the last install wrote down. */
export function describeRuntime(home: string): { version?: string; node?: string } {
  const readLine = (name: string) => readSavedText(join(layout.runtime(home), name))?.trim();
  return { version: readLine(VERSION), node: readLine(NODE_PATH) };
}

/** The built files that are missing from the copy or differ from it. */
export function outdatedFiles(home: string, source: RuntimeSource): string[] {
  return differing(home, builtFiles(source)).map(([name]) => name);
}

/** Returns whether anything changed. Conversations may be running, so each file is replaced in one step or not at all. */
export function installRuntime(home: string, source: RuntimeSource, { dryRun = false } = {}): boolean {
  const folder = layout.runtime(home);
  const wanted = new Map([[NODE_PATH, Buffer.from(`${shellPath(process.execPath)}\n`)], ...builtFiles(source)]);
  const changed = differing(home, wanted);
  if (dryRun || changed.length === 0) return changed.length > 0;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Code caches belong to the bundles that they were made from.
  removeFiles(folder, (name) => name.endsWith('.cache'));
  for (const [name, content] of changed) replaceFile(join(folder, name), content, 0o700);
  removeFiles(folder, (name) => !wanted.has(name) && /\.(sh|[cm]js)$/.test(name));
  return true;
}

/** Spares the first hook the wait. In a process like a hook's, since V8 accepts only code made under its own flags. */
export function compileRuntime(home: string): void {
  spawnSync(process.execPath, [join(layout.runtime(home), 'compile.cjs')], { env: {}, stdio: 'ignore' });
}

/** For routes that have no install step. A copy that works, and is no older than `source`, is left alone. */
export function ensureRuntime(home: string, source: RuntimeSource): void {
  const { version = '', node = '' } = describeRuntime(home);
  const isCurrent = hasRuntime(home) && fs.existsSync(node) && !isOlder(version, source.version);
  if (!isCurrent) installRuntime(home, source);
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

/** An empty prelude stays behind: a running conversation still sources it, and in sh a missing file is fatal. */
export function removeRuntime(home: string): void {
  const folder = layout.runtime(home);
  fs.rmSync(join(folder, GLUE), { force: true });
  replaceFile(layout.prelude(home), '');
  removeFiles(folder, (name) => name !== basename(layout.prelude(home)));
  fs.rmSync(layout.calls(home), { recursive: true, force: true });
}

function builtFiles({ folder, version }: RuntimeSource): Map<string, Buffer> {
  const names = fs.readdirSync(folder).sort((left, right) => Number(left === GLUE) - Number(right === GLUE));
  const files = new Map(names.map((name) => [name, fs.readFileSync(join(folder, name))]));
  return files.set(VERSION, Buffer.from(`${version}\n`));
}

function differing(home: string, wanted: Map<string, Buffer>): [string, Buffer][] {
  return [...wanted].filter(([name, content]) => {
    const file = join(layout.runtime(home), name);
    return !fs.existsSync(file) || !fs.readFileSync(file).equals(content);
  });
}

function removeFiles(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of fs.readdirSync(folder).filter(isUnwanted))
    fs.rmSync(join(folder, name), { recursive: true, force: true });
}
