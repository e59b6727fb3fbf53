import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { userHome } from '../config/home.js';
import { LIMITS } from '../config/limits.js';
import { quietly, succeeds } from '../text/quietly.js';

/** The project as task readers see it. What cannot be read is simply not there. */
export interface Files {
  /** Text without a byte order mark, with LF line ends. */
  read(path: string): string | undefined;
  list(directory: string): string[];
  exists(path: string): boolean;
  isExecutable(path: string): boolean;
}

export interface FoundFile {
  path: string;
  directory: string;
  text: string;
}

export const NO_FILES: Files = {
  read: () => undefined,
  list: () => [],
  exists: () => false,
  isExecutable: () => false,
};

/** Reads each file once, and no more than `LIMITS.taskFiles` of them. */
export function diskFiles(): Files {
  const texts = new Map<string, string | undefined>();
  return {
    read(path) {
      if (!texts.has(path) && texts.size < LIMITS.taskFiles)
        texts.set(
          path,
          quietly(() => readText(path)),
        );
      return texts.get(path);
    },
    list: (directory) => quietly(() => readdirSync(directory).sort()) ?? [],
    exists: existsSync,
    isExecutable: (path) => succeeds(() => accessSync(path, constants.X_OK)),
  };
}

/** Where a path leads from a folder, which may itself be relative. */
export function within(directory: string, path: string): string {
  const expanded = path === '~' || path.startsWith('~/') ? userHome() + path.slice(1) : path;
  const joined = posix.isAbsolute(expanded) ? posix.normalize(expanded) : posix.join(directory, expanded);
  return joined.length > 1 && joined.endsWith('/') ? joined.slice(0, -1) : joined;
}

/** The first of the named files in a folder. */
export function findIn(files: Files, directory: string, names: string[]): FoundFile | undefined {
  for (const name of names) {
    const path = within(directory, name);
    const text = files.read(path);
    if (text !== undefined) return { path, directory, text };
  }
  return undefined;
}

/** The first of the named files in a folder or above it, as far as the root of the repository. */
export function findUp(files: Files, from: string, names: string[]): FoundFile | undefined {
  for (let directory = from; ; directory = posix.dirname(directory)) {
    const found = findIn(files, directory, names);
    if (found) return found;
    if (posix.dirname(directory) === directory || files.exists(within(directory, '.git'))) return undefined;
  }
}

/** A FIFO or a device would hold the hook for ever, so only regular files are opened. */
function readText(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LIMITS.taskFileBytes) return undefined;
  return readFileSync(path, 'utf8')
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n');
}
