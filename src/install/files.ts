import fs from 'node:fs';
import path from 'node:path';
import { quietly } from '../text/quietly.js';
import { readObject } from './json-text.js';

/** The file's text, byte order mark included, or `undefined` if there is no such file. */
export function readSavedText(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
}

/** For a look at settings that we do not edit: a file that cannot be read holds none. */
export function peekObject(file: string): Record<string, unknown> {
  return quietly(() => readObject(readSavedText(file))) ?? {};
}

/** Replaces a file in one step. A symlink stays a symlink, and the mode and owner stay as they were. */
export function replaceFile(file: string, content: string | Buffer, modeIfNew = 0o666): void {
  const real = followLinks(file);
  const old = fs.statSync(real, { throwIfNoEntry: false });
  const draft = `${real}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(real), { recursive: true });
  try {
    fs.writeFileSync(draft, content, { mode: old ? 0o600 : modeIfNew, flush: true });
    if (old) copyAccess(old, draft);
    fs.renameSync(draft, real);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Unlike realpath, this also follows a link whose target is yet to be written. */
export function followLinks(file: string): string {
  if (fs.statSync(file, { throwIfNoEntry: false })) return fs.realpathSync(file);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  return followLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

/** The folders that writing `file` would create, innermost first. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || fs.existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function removeIfEmpty(folder: string): void {
  const isFolder = fs.existsSync(folder) && fs.lstatSync(folder).isDirectory();
  if (isFolder && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

function copyAccess(from: fs.Stats, file: string): void {
  // Under sudo the draft is root's, and the user would lose their own file.
  if (process.getuid?.() === 0) fs.chownSync(file, from.uid, from.gid);
  fs.chmodSync(file, from.mode);
}
