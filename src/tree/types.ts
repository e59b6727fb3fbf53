/** One path that differs between two states of a work tree. */
export interface Change {
  /** Relative to the work tree, with forward slashes. */
  path: string;
  /** Mode and content hash, comparable only for equality. Absent where the file does not exist. */
  before?: string;
  after?: string;
  /** Git tracked the path in either state. Always false outside git. */
  tracked: boolean;
}

/** A stretch of time, in milliseconds since the epoch. */
export interface Span {
  start: number;
  end: number;
}

export interface TreeFolders {
  /** Readable everywhere, writable only outside a sandbox. Its parent, stalegreen's home, is never part of a tree. */
  cache: string;
  /** Exists, is writable and is private to the caller. Snapshots that share it spare each other work. */
  scratch: string;
}

/** The state of a work tree, as plain JSON. Only `fingerprint` is for other modules to read. */
export interface Snapshot {
  /** Equal exactly when the paths, contents and modes are equal. */
  fingerprint: string;
  /** Absent when the cache was cold and read-only, and the tree too large to spell out. */
  parts?: SnapshotPart[];
}

/** The files of one repository: the work tree's own, a submodule's or a nested one's. */
export interface SnapshotPart {
  /** Empty, or the repository's folder and a slash. */
  prefix: BytePath;
  /** The id of a manifest in the cache. Absent for the empty one. */
  base?: string;
  /** How the files differ from the base. */
  delta: Difference[];
}

/** What a path holds in two states. An entry is absent where the file does not exist. */
export interface Difference {
  path: BytePath;
  before?: Entry;
  after?: Entry;
}

/** What one look at a repository found. */
export interface Scan {
  part: SnapshotPart;
  fingerprint: string;
  /** Listed paths that are folders: submodules and nested repositories. */
  folders: BytePath[];
}

/** A relative path with one character for each byte, so that any name survives and sorts as it does in git. */
export type BytePath = string;

/** Git's mode, a colon, and the id that git would give the raw bytes as a blob. */
export type Version = string;

/** A version, then `t` for a tracked file or `u` for an untracked one. */
export type Entry = string;

/** The variables that decide which git runs and which ignore rules it reads. */
export type GitEnvironment = Record<string, string>;

/** A folder whose files are listed together, at the moment of one scan. */
export interface Tree {
  directory: string;
  /** Absent outside git. */
  gitDirectory: string | undefined;
  /** The way from the work tree's root to `directory`: empty, or ending in a slash. */
  prefix: BytePath;
  /** Folders that never count, from the work tree's root, each ending in a slash. */
  excluded: BytePath[];
  environment: GitEnvironment;
  folders: TreeFolders;
  startedAt: number;
}

/** The paths that belong to a tree. Some may be missing from the disk, or be nested repositories. */
export type Listing = [path: BytePath, tracked: boolean][];
