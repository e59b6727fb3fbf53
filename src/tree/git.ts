import { closeSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../config/limits.js';
import { loadChildProcess } from './builtins.js';
import { errorCode, makePrivateFolder, readText, tryWrite } from './disk.js';
import type { GitEnvironment, Tree, TreeFolders } from './types.js';

export interface Repository {
  directory: string;
  gitDirectory: string;
  environment: GitEnvironment;
}

export interface GitResult {
  status: number;
  output: Buffer;
  complaint: string;
}

/**
 * A sandboxed command can write the repository's config, and hooks run outside the sandbox. So callers keep to
 * commands that run no filter (not `status`, not `diff`), and these close the two ways left to start a program:
 * the file system monitor, and the fetch of an object that a partial clone lacks.
 */
const NO_MONITOR = ['-c', 'core.fsmonitor='];
const NO_FETCH = { GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1' };

const PRIVATE_HEAD = 'ref: refs/heads/none\n';

/** Undefined if git is not installed. `input` is a descriptor, because some sandboxes break a piped stdin. */
export function runGit(repository: Repository, args: string[], input?: number): GitResult | undefined {
  const { directory, gitDirectory, environment } = repository;
  const place = [`--git-dir=${gitDirectory}`, `--work-tree=${directory}`];
  const result = loadChildProcess().spawnSync('git', [...place, ...NO_MONITOR, ...args], {
    cwd: directory,
    env: { ...environment, ...NO_FETCH, GIT_OPTIONAL_LOCKS: '0', GIT_FLUSH: '0' },
    stdio: [input ?? 'ignore', 'pipe', 'pipe'],
    maxBuffer: LIMITS.gitOutputBytes,
    timeout: LIMITS.gitMilliseconds,
    windowsHide: true,
  });
  const code = result.error && errorCode(result.error);
  if (code === 'ENOENT') return undefined;
  // Some sandboxes report EPERM for a child that ran well.
  if (result.status === null || (code && code !== 'EPERM')) {
    throw new Error(`git ${args[0]} did not finish in ${directory}: ${code ?? result.signal}`);
  }
  return { status: result.status, output: result.stdout, complaint: result.stderr.toString() };
}

/** The output, or undefined if git is not installed. Throws if it fails. */
export function readGit(repository: Repository, args: string[]): Buffer | undefined {
  const result = runGit(repository, args);
  if (result?.status) throw new Error(`git ${args[0]} failed in ${repository.directory}: ${result.complaint.trim()}`);
  return result?.output;
}

/** Runs git with `text` on its stdin. */
export function feedGit(repository: Repository, args: string[], text: string, scratch: string): GitResult | undefined {
  const file = join(scratch, `input-${Math.random().toString(36).slice(2)}`);
  writeFileSync(file, text, { encoding: 'latin1', mode: 0o600, flag: 'wx' });
  const descriptor = openSync(file, 'r');
  try {
    return runGit(repository, args, descriptor);
  } finally {
    closeSync(descriptor);
    unlinkSync(file);
  }
}

/** The user's repository, to be read only. Undefined outside git. */
export function userRepository({ directory, gitDirectory, environment }: Tree): Repository | undefined {
  return gitDirectory === undefined ? undefined : { directory, gitDirectory, environment };
}

/** The tree's files under an empty git directory of our own, where git reads nobody's config. */
export function privateRepository(tree: Tree, extra: GitEnvironment = {}): Repository {
  const { HOME, XDG_CONFIG_HOME, USERPROFILE, GIT_CONFIG_GLOBAL, ...impersonal } = tree.environment;
  return {
    directory: tree.directory,
    gitDirectory: emptyGitDirectory(tree.folders),
    environment: { ...impersonal, GIT_CONFIG_NOSYSTEM: '1', ...extra },
  };
}

function emptyGitDirectory({ cache, scratch }: TreeFolders): string {
  for (const folder of [cache, scratch]) {
    const directory = join(folder, 'empty.git');
    const head = join(directory, 'HEAD');
    if (readText(head) !== PRIVATE_HEAD && !tryWrite(head, PRIVATE_HEAD)) continue;
    for (const name of ['objects', 'refs']) makePrivateFolder(join(directory, name));
    return directory;
  }
  throw new Error(`neither ${cache} nor ${scratch} is writable`);
}
