import { delimiter, isAbsolute } from 'node:path';
import { readJson, tryWrite } from './disk.js';
import type { GitEnvironment } from './types.js';

/** Nothing else is passed on: inside a git hook, GIT_DIR and GIT_INDEX_FILE point at the user's own files. */
const INHERITED = ['HOME', 'XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL', 'USERPROFILE', 'SystemRoot', 'DEVELOPER_DIR'];

export function ownEnvironment(): GitEnvironment {
  // A relative entry would find a `git` inside the repository.
  const searched = (process.env.PATH ?? '/usr/bin').split(delimiter).filter(isAbsolute);
  const environment: GitEnvironment = { PATH: searched.join(delimiter) || '/usr/bin' };
  for (const name of INHERITED) {
    const value = process.env[name];
    if (value) environment[name] = value;
  }
  return environment;
}

/** The environment that a hook last shared, so that `HOME=/tmp/x npm test` sees the files that the hook sees. */
export function sharedEnvironment(cache: string): GitEnvironment {
  return readShared(cache) ?? ownEnvironment();
}

export function shareEnvironment(cache: string): void {
  const own = JSON.stringify(ownEnvironment());
  if (own !== JSON.stringify(readShared(cache))) tryWrite(sharedFile(cache), own);
}

function readShared(cache: string): GitEnvironment | undefined {
  const shared = readJson(sharedFile(cache)) as GitEnvironment | undefined;
  return typeof shared?.PATH === 'string' ? shared : undefined;
}

function sharedFile(cache: string): string {
  return `${cache}/environment.json`;
}
