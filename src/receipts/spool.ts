import { closeSync, constants, existsSync, fstatSync, lstatSync, openSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LIMITS } from '../config/limits.js';
import { isRecord } from '../config/validate.js';
import { shortHash } from '../text/hash.js';
import { tryParse } from '../text/quietly.js';
import { lstat } from '../tree/disk.js';
import { gitDirectory } from '../tree/git-layout.js';
import { isSnapshot } from '../tree/validate.js';
import { attempt, logFault } from './faults.js';
import { listFolder } from './files.js';
import { isReceipt, RECEIPT_ID } from './format.js';
import { layout } from './layout.js';
import { type Run, saveRun } from './store.js';
import type { Receipt } from './types.js';

/** The files in a spool's folder for one run. `alive` is a FIFO whose read end the recorder holds. */
export const SPOOLED = { run: 'run.json', log: 'log', alive: 'alive' } as const;

/** How long a recorder may take between making its folder and describing its run there. */
const SETUP_GRACE = 60_000;
const TEMPORARY_PREFIX = 'stalegreen-';
const OTHERS_MAY_WRITE = 0o022;

/** Where a recorder may keep a run, best first. Each sandbox leaves a different one writable. */
export function spoolFolders(home: string, workTree: string, temporaryFolders: string[] = []): string[] {
  const name = `${TEMPORARY_PREFIX}${shortHash(`${process.getuid?.()}:${home}`)}`;
  const isUsable = (folder: string): boolean => folder.startsWith('/') && !`${folder}/`.startsWith(`${workTree}/`);
  const within = (folders: string[]): string[] => folders.filter(isUsable).map((folder) => join(folder, name));
  const git = gitDirectory(workTree);
  // /tmp comes last: a sandbox may give each command a private one, which is gone before a hook can read it.
  const spools = [
    layout.spool(home),
    ...within(temporaryFolders),
    ...(git ? spoolInGit(git) : []),
    ...within([process.env.TMPDIR ?? '', '/tmp']),
  ];
  return [...new Set(spools)];
}

/** Hooks may never see such a spool. */
export function isTemporary(spool: string): boolean {
  return basename(spool).startsWith(TEMPORARY_PREFIX);
}

/** Node 20's `node --test` walks all of `.git` but for folders of this name, and fails if a file vanishes meanwhile. */
function spoolInGit(git: string): string[] {
  const parent = join(git, 'stalegreen');
  return lstat(parent)?.isSymbolicLink() ? [] : [join(parent, 'node_modules')];
}

/** A real folder of this user's, in which nobody else can plant or swap a file. */
export function isOwnFolder(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && (stats.mode & OTHERS_MAY_WRITE) === 0;
}

/** Moves ended runs into the store. Returns the runs that are not in it: the running, and any that it refused. */
export function collectSpools(home: string, spools: string[]): Receipt[] {
  return spools.flatMap((spool) => attempt(home, 'spool', () => collectSpool(home, spool)) ?? []);
}

function collectSpool(home: string, spool: string): Receipt[] {
  if (!isOwnFolder(spool)) return [];
  const ids = listFolder(spool).filter((name) => RECEIPT_ID.test(name));
  return ids.flatMap((id) => collectRun(home, join(spool, id), id) ?? []);
}

function collectRun(home: string, folder: string, id: string): Receipt | undefined {
  if (!isOwnFolder(folder)) return undefined;
  const seen = readRun(folder, id);
  if (isAlive(folder)) return seen?.receipt.state === 'finished' ? admit(home, folder, seen) : seen?.receipt;
  // The recorder may have finished between the first look and its exit.
  const run = readRun(folder, id);
  if (run) return admit(home, folder, run.receipt.state === 'running' ? interrupted(run) : run);
  const age = Date.now() - (lstatSync(folder, { throwIfNoEntry: false })?.ctimeMs ?? Date.now());
  if (age > SETUP_GRACE) {
    logFault(home, 'spool', `dropped ${folder}, which holds no valid run`);
    rmSync(folder, { recursive: true, force: true });
  }
  return undefined;
}

function admit(home: string, folder: string, run: Run): Receipt | undefined {
  try {
    saveOnce(home, run, readUntrusted(join(folder, SPOOLED.log)) ?? '');
    rmSync(folder, { recursive: true, force: true });
    return undefined;
  } catch (error) {
    logFault(home, 'store', error);
    return run.receipt;
  }
}

/** A run from a sandbox never replaces a stored one. */
export function saveOnce(home: string, run: Run, log: Buffer | string): void {
  if (!existsSync(layout.receipt(home, run.receipt.id))) saveRun(home, run, log);
}

function interrupted(run: Run): Run {
  return { ...run, receipt: { ...run.receipt, state: 'interrupted' } };
}

function readRun(folder: string, id: string): Run | undefined {
  const run = asRun(tryParse(readUntrusted(join(folder, SPOOLED.run))?.toString() ?? ''));
  return run?.receipt.id === id ? run : undefined;
}

export function asRun(value: unknown): Run | undefined {
  if (!isRecord(value) || !isReceipt(value.receipt)) return undefined;
  const { receipt, snapshots } = value;
  return Array.isArray(snapshots) && snapshots.every(isSnapshot) ? { receipt, snapshots } : undefined;
}

/** Pids mean nothing across sandboxes, but opening a FIFO that nobody reads fails everywhere. */
function isAlive(folder: string): boolean {
  return withFile(join(folder, SPOOLED.alive), constants.O_WRONLY, (file) => fstatSync(file).isFIFO()) ?? false;
}

/** A sandboxed command wrote this, and may have made it a link to a file that it cannot read itself. */
function readUntrusted(path: string): Buffer | undefined {
  return withFile(path, constants.O_RDONLY, (file) => {
    const stats = fstatSync(file);
    const isOwn = stats.isFile() && stats.nlink <= 1 && stats.uid === process.getuid?.();
    return isOwn && stats.size <= LIMITS.spoolFileBytes ? readFileSync(file) : undefined;
  });
}

function withFile<Result>(path: string, access: number, use: (file: number) => Result): Result | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, access | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    return use(file);
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
