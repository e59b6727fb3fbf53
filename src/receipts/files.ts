import {
  appendFileSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { tryParse } from '../text/quietly.js';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** A reader sees the old content or the new, never a part, even if the writer is killed. */
export function writeAtomically(file: string, content: string | Buffer): void {
  const draft = `${file}.${Math.random().toString(36).slice(2)}.tmp`;
  inFolder(file, () => writeFileSync(draft, content, { mode: PRIVATE_FILE }));
  renameSync(draft, file);
}

/** One write, so parallel writers do not mix. The leading newline ends a line that a killed writer left torn. */
export function appendLine(file: string, line: string): void {
  inFolder(file, () => appendFileSync(file, `\n${line}`, { mode: PRIVATE_FILE }));
}

/** Creates an empty file, or renews its time. */
export function touch(file: string): void {
  inFolder(file, () => writeFileSync(file, '', { mode: PRIVATE_FILE }));
}

/** True for exactly one of all the callers. */
export function createOnce(file: string): boolean {
  const create = (): boolean => {
    inFolder(file, () => writeFileSync(file, '', { mode: PRIVATE_FILE, flag: 'wx' }));
    return true;
  };
  return unless('EEXIST', create) ?? false;
}

/** True for exactly one of all the callers, if the file was there. */
export function removeOnce(file: string): boolean {
  const remove = (): boolean => {
    unlinkSync(file);
    return true;
  };
  return unless('ENOENT', remove) ?? false;
}

export function readText(file: string): string | undefined {
  return unless('ENOENT', () => readFileSync(file, 'utf8'));
}

/** Undefined for a missing or damaged file. */
export function readJson(file: string): unknown {
  return tryParse(readText(file) ?? '');
}

/** The lines within the last `bytes` of a file. The first may be cut. */
export function readLastLines(file: string, bytes = Number.POSITIVE_INFINITY): string[] {
  const descriptor = unless('ENOENT', () => openSync(file, 'r'));
  if (descriptor === undefined) return [];
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.allocUnsafe(Math.min(size, bytes));
    const length = readSync(descriptor, tail, 0, tail.length, size - tail.length);
    return tail.toString('utf8', 0, length).split('\n').filter(Boolean);
  } finally {
    closeSync(descriptor);
  }
}

export function listFolder(folder: string): string[] {
  return modifiedAt(folder) === undefined ? [] : readdirSync(folder);
}

export function modifiedAt(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}

function inFolder(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
    write();
  }
}

function unless<Result>(code: string, action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === code) return undefined;
    throw error;
  }
}
