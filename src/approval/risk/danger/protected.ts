import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { names } from '../options.js';
import { canName, canonical, followLinks, globMatches, liesIn, resolvePath, SOMEWHERE, segmentsOf } from '../paths.js';
import type { Surroundings } from '../types.js';
import { EVERY_NAME, isKnown, LISTED, MAYBE_EMPTY } from '../unknown.js';

export interface Protected {
  kind: 'system' | 'system-part' | 'home' | 'personal' | 'repository';
  description: string;
}

const TOP_LEVEL =
  names(`/bin /boot /dev /etc /home /lib /lib32 /lib64 /libx32 /media /mnt /nix /opt /proc /root /run /sbin
  /snap /srv /sys /usr /var /Applications /Library /System /Users /Volumes /private`);
const SYSTEM_FOLDERS = names(`/boot/* /lib/* /lib64/* /usr/* /usr/lib/* /var/lib /var/log /var/db /var/root /var/spool
  /nix/store /Library/* /System/* /System/*/* /System/Volumes/Data/Users /mnt/c /mnt/c/Windows /mnt/c/Users`);
/** A loss if deleted, but it is routine to change their owner. */
const SYSTEM_PARTS =
  names(`/etc/* /var/lib/* /usr/local/bin /usr/local/lib /usr/local/etc /usr/local/share /opt/homebrew
  /Volumes/*`);
/** The system may need anything in these, and needs their own permissions as they are. */
export const CORE_FOLDERS = names('/ /bin /boot /etc /lib /sbin /System /usr/bin');
/** `$OUT/bin` is far more often a project's folder than a slip. */
const ALSO_IN_PROJECTS = /^\/(?:bin|lib|dev|media|run|srv|snap|Library)(?:\/|$)/;
const VITAL_FILES = names('/etc/passwd /etc/shadow /etc/group /etc/gshadow /etc/sudoers /etc/fstab /boot/* /boot/*/*');
const SYSTEM_PROGRAMS = names('/bin/* /sbin/* /usr/bin/* /usr/sbin/*');
const HOME_FOLDERS = names('.ssh .gnupg .config .local Desktop Documents Downloads Library Movies Music Pictures');
const REPOSITORY_PARTS = names('objects refs HEAD packed-refs');
const FILE_EXTENSION = /\.[a-z]{2,}$/;
/** Globs that take in all of a folder, or all that is hidden in it. */
const CONTENTS = /^(?:\*+|\.\*|\*\.\*|\.\[[!^]\.\]\*|\.\?\?\*|\?\*)$/;

/** What would be lost if `target` went, with everything below it if `recursive`. */
export function protectedAt(target: string, directory: string, surroundings: Surroundings, recursive: boolean) {
  const written = target.replaceAll(EVERY_NAME, '*');
  const path = resolvePath(directory, written);
  // A link itself is only a name. With a slash after it, it stands for what it leads to.
  const real = written.endsWith('/')
    ? followLinks(path)
    : posix.join(followLinks(posix.dirname(path)), posix.basename(path));
  return (
    lookUp(path, surroundings, recursive) ??
    (real === path ? undefined : lookUp(real, surroundings, recursive)) ??
    searchedSystem(path) ??
    lostIfEmpty(written, directory, surroundings, recursive)
  );
}

function lostIfEmpty(target: string, directory: string, surroundings: Surroundings, recursive: boolean) {
  // After `cd "$DIR"/`, a relative path starts with that variable.
  const inherits = directory.startsWith(`${SOMEWHERE}/${MAYBE_EMPTY}`) && /^[\w*]|^\.(?!\.)/.test(target);
  const whole = inherits ? `${posix.relative(SOMEWHERE, directory)}/${target}` : target;
  const emptied = whole.replaceAll(MAYBE_EMPTY, '');
  if (emptied === whole || emptied === '') return undefined;
  if (whole.startsWith(MAYBE_EMPTY) && ALSO_IN_PROJECTS.test(emptied)) return undefined;
  const lost = lookUp(resolvePath(directory, emptied), surroundings, recursive);
  if (!lost || lost.kind === 'repository') return undefined;
  return { ...lost, description: `${lost.description} if a variable is empty` };
}

/** Without such a file the system does not start, or lets nobody in. */
export function isVitalFile(path: string, home: string): boolean {
  return isKnown(path) && VITAL_FILES.some((file) => canName(canonical(path, home), file));
}

function lookUp(path: string, surroundings: Surroundings, recursive: boolean): Protected | undefined {
  const isProgram = isKnown(path) && SYSTEM_PROGRAMS.some((program) => canName(path, program));
  const isSystemFile = isProgram || isVitalFile(path, surroundings.home);
  if (isSystemFile && !CONTENTS.test(posix.basename(path)))
    return { kind: 'system-part', description: `the system file ${path}` };
  const segments = segmentsOf(path);
  const depth = segments.findLastIndex((segment) => !CONTENTS.test(segment)) + 1;
  const isContents = depth < segments.length;
  if (inRepositoryStore(segments, recursive)) return { kind: 'repository', description: "a repository's .git folder" };
  if (!recursive && !isContents) return undefined;
  const folder = `/${segments.slice(0, depth).join('/')}`;
  const gone = isContents && !path.endsWith('/**') ? path : folder;
  return (
    folderAt(folder, surroundings) ?? (recursive || gone === folder ? repositoryAt(gone, surroundings.cwd) : undefined)
  );
}

function searchedSystem(path: string): Protected | undefined {
  const root = CORE_FOLDERS.find((folder) => path.startsWith(posix.join(folder, LISTED, '/')));
  return root === undefined ? undefined : { kind: 'system', description: `files throughout ${root}` };
}

function folderAt(folder: string, { home, cwd }: Surroundings): Protected | undefined {
  if (folder === '/') return { kind: 'system', description: 'the whole file system' };

  const path = canonical(folder, home);
  if (path === '/~') return { kind: 'home', description: 'a home folder' };
  if (!isKnown(path)) return undefined;
  if (HOME_FOLDERS.some((name) => canName(path, `/~/${name}`))) return { kind: 'personal', description: folder };
  const isSystem = (places: string[]) => !path.startsWith('/~/') && places.some((place) => canName(path, place));
  if (isSystem(TOP_LEVEL) || (folder !== cwd && isSystem(SYSTEM_FOLDERS))) {
    return { kind: 'system', description: `the system folder ${folder}` };
  }
  if (folder !== cwd && isSystem(SYSTEM_PARTS) && !FILE_EXTENSION.test(folder))
    return { kind: 'system-part', description: `the system folder ${folder}` };
  return liesIn(home, folder) ? { kind: 'home', description: 'a home folder' } : undefined;
}

function inRepositoryStore(segments: string[], recursive: boolean): boolean {
  const isGit = (segment = '') => globMatches(segment, '.git');
  const isPart = (segment = '') => REPOSITORY_PARTS.some((part) => globMatches(segment, part));
  const [last, parent, grandparent] = [segments.at(-1), segments.at(-2), segments.at(-3)];
  // Packages that were installed from git can be installed again.
  if (segments.includes('node_modules')) return false;
  if (isGit(last)) return recursive;
  if (isGit(parent)) return isPart(last);
  return isGit(grandparent) && isPart(parent) && (CONTENTS.test(last ?? '') || last === 'pack' || last === 'heads');
}

/** The path names the repository in which the line starts, or a folder above it. */
function repositoryAt(path: string, cwd: string): Protected | undefined {
  const holds = (root: string) => canName(path, segmentsOf(root).slice(0, segmentsOf(path).length).join('/'));
  for (let root = cwd; holds(root) && root !== '/'; root = posix.dirname(root)) {
    if (existsSync(`${root}/.git`)) return { kind: 'repository', description: 'this repository with its .git folder' };
  }
  return undefined;
}
