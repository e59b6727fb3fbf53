/** Where an installation goes. */
export interface Target {
  /** STALEGREEN_HOME. */
  home: string;
  env: NodeJS.ProcessEnv;
  /** The repository's root, when the hooks are for it alone. */
  project?: string;
}

/** Our part of one file. Both functions are pure, take `undefined` for a missing file, and throw on one they cannot read. */
export interface FileEdit {
  file: string;
  /** What the file gains, for the report: "8 hooks". */
  purpose: string;
  add(text: string | undefined): string;
  /** Gives `text` back if nothing of ours is in it, and `undefined` if nothing else was. */
  remove(text: string): string | undefined;
  /** Something of the user's in the text, for which the agent ignores the whole file: "a comment on line 3". */
  findObstacle?(text: string): string | undefined;
}

export interface FileChange {
  file: string;
  purpose: string;
  before: string | undefined;
  after: string | undefined;
}

export interface Installer {
  /** As in `--claude`. It is also the name of the agent's executable. */
  id: string;
  name: string;
  /** Whether the agent reads hooks from a repository. */
  hasProjectScope: boolean;
  /** The folder of the user's settings. */
  folder(env: NodeJS.ProcessEnv): string;
  /** In a safe order: the last one switches stalegreen on, and is the first to be undone. */
  edits(target: Target): FileEdit[];

  findPlugins?(target: Target): Plugin[];
  /** What is left for the person to do. */
  afterInstall: string;
  afterUninstall?(changes: FileChange[]): string | undefined;
}

/** stalegreen as installed by an agent's own plugin manager. */
export interface Plugin {
  name: string;
  removeCommand: string;
}

/** A file that cannot be read, edited or written safely. The message names it. */
export class UnusableFileError extends Error {
  readonly file: string;

  constructor(file: string, cause: unknown) {
    super(`${file}: ${(cause as Error).message}`, { cause });
    this.file = file;
  }
}
