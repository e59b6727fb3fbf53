import { lstatSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { quietly } from '../../text/quietly.js';
import { isKnown, SOMETHING } from './unknown.js';

const WILDCARD = /[*?[]/;
const GLOB_TOKEN = /\*+|\[[^[\]]+\]|./gs;
const PARENT = /(?<=^|\/)\.\.(?=\/|$)/;
const LONGEST_NAME = 255;
const LONGEST_PATH = 4096;

/** Stands for a folder that only the shell knows, deep enough for a few `..`. */
export const SOMEWHERE = `/${SOMETHING}`.repeat(4);

/** `..` after a symbolic link leads to the parent of the link's target, so it is not simply cancelled. */
export function resolvePath(directory: string, path: string): string {
  const [first = '', ...rest] = path.length + directory.length > LONGEST_PATH ? [path] : path.split(PARENT);
  const start = posix.resolve(isKnown(path.charAt(0)) ? directory : SOMEWHERE, first);
  return rest.reduce(
    (folder, part) => posix.resolve(isLink(folder) ? followLinks(folder) : folder, `..${part}`),
    start,
  );
}

/** A path that leads nowhere stays as it is. */
export function followLinks(path: string): string {
  return quietly(() => realpathSync.native(path)) ?? path;
}

function isLink(path: string): boolean {
  return quietly(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true) ?? false;
}

export function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

export function liesIn(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** Whether one segment of a glob can stand for `name`. Ignores case, as macOS does. */
export function globMatches(glob: string, name: string): boolean {
  if (!WILDCARD.test(glob)) return glob.toLowerCase() === name.toLowerCase();
  if (glob.length > LONGEST_NAME || (name.startsWith('.') && !glob.startsWith('.'))) return false;
  const pattern = glob.replace(GLOB_TOKEN, (token) => {
    if (token.startsWith('*')) return '.*';
    return token === '?' || token.length > 1 ? '.' : token.replace(/\W/, '\\$&');
  });
  return new RegExp(`^${pattern}$`, 'i').test(name);
}

/** Whether `path`, which may hold globs, can name `place`, in which `*` stands for any name. */
export function canName(path: string, place: string): boolean {
  const globs = segmentsOf(path);
  const wanted = segmentsOf(place);
  if (globs.length !== wanted.length) return false;
  return wanted.every((name, index) => name === '*' || globMatches(globs[index] as string, name));
}

/** Spells any user's home folder as `/~`, and macOS's `/private/etc` as `/etc`, so that one table serves all. */
export function canonical(path: string, home: string): string {
  if (home !== '/' && liesIn(path, home)) return `/~${path.slice(home.length)}`;
  return path.replace(/^\/(?:(?:home|Users)\/[^/]+|root)(?=\/|$)/, '/~').replace(/^\/private(?=\/)/, '');
}
