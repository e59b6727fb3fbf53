export type Risk = 'read-only' | 'ordinary' | 'dangerous';

export interface Assessment {
  risk: Risk;
  /** One line, fit to show to a person or a model. */
  reason: string;
}

export interface AssessOptions {
  /** Where the line starts. Default: the process's directory. */
  cwd?: string;
  /** What `~` stands for. Default: the user's home. */
  home?: string;
  /** More commands to call dangerous, each as its first words: `terraform destroy`. */
  dangerousPrefixes?: readonly string[];
}

export interface Analysis extends Assessment {
  /** Every program that the line starts, in order. Wrappers are followed by what they wrap. */
  commands: EffectiveCommand[];
  /** Why the line may run something that `commands` does not show, if it may. */
  doubt?: string;
  paths: PathUse[];
  readsSecrets: boolean;
}

export interface EffectiveCommand {
  /** After expansion. `*` stands for a part that only the shell knows. Empty for a bare assignment or redirect. */
  argv: string[];
  /** As written. A wrapper shares it with what it wraps. */
  source: string;
  /** Absolute. Undefined when only the shell knows. */
  directory: string | undefined;
  /** It only starts the commands that follow, as `timeout` or `bash -c` does. `sudo` does more. */
  transparent: boolean;
  /** The command, with its redirects and assignments, changes nothing. */
  readOnly: boolean;
  /** It sets a variable that may change what programs do, or redirects into a file: more than `argv` shows. */
  hasSideEffects: boolean;
}

export interface PathUse {
  /** Absolute, with symbolic links left as they are. May hold globs, and `*` for an unknown part. */
  path: string;
  /** `mention`: an argument of a program that may do anything with it, and that may be no path at all. */
  access: 'read' | 'write' | 'mention';
}

/** One program call after expansion. Its strings may hold the marks of `unknown.ts`. */
export interface Call {
  argv: string[];
  /** The name alone, without its folder. */
  program: string;
  args: string[];
  /** Those of `argv` that the shell will match against file names. */
  globs: ReadonlySet<string>;
  directory: string;
  /** The variables set for it, or by it when it has no program. */
  assigns: string[];
  inputFiles: string[];
  outputFiles: string[];
  /** Those of `outputFiles` that keep what they hold. */
  appendedFiles: string[];
  /** What it finds on standard input, if anything is fed to it. */
  input: string | undefined;
  transparent: boolean;
  /** An argument holds a likely value where the shell may come to another. */
  guessed: boolean;
  background: boolean;
  /** As written, for messages. */
  source: string;
}

export interface Surroundings {
  cwd: string;
  home: string;
}
