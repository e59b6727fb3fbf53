export interface Word {
  /** Quotes removed; expansions are left as written. */
  value: string;
  /** False when the shell still has to expand a variable or a substitution in it. */
  literal: boolean;
  /** Holds an unquoted glob or brace pattern. */
  pattern: boolean;
  /** As written, quotes included. */
  source: string;
}

export interface Redirect {
  operator: string;
  descriptor?: number;
  target?: Word;
  /** The text of a heredoc or here-string. */
  input?: string;
  /** The shell still has to expand a variable or a substitution in `input`. */
  expands?: true;
}

/** One program call, with what the syntax around it says about when it runs and who sees its status. */
export interface SimpleCommand {
  /** Empty for a bare assignment or redirect. */
  words: Word[];
  /** The first word, after the line's own variables (`PY=python3; $PY`). Undefined if only the shell knows. */
  program?: string;
  assignments: Record<string, Word>;
  /** Its own, then those of the groups around it. */
  redirects: Redirect[];
  source: string;
  /** Where earlier `cd`s lead: relative to where the line starts, or absolute. Undefined if only the shell knows. */
  directory: string | undefined;
  /** The commands that write to its standard input, nearest stage first. */
  upstream: SimpleCommand[];
  /** Its output goes into a pipe. */
  piped: boolean;
  /** It stands behind a `!`. */
  negated?: true;
  /** `alone` when it is a whole background job, so that `$!` is its pid. */
  background: 'no' | 'alone' | 'within';
  /** The command in whose words it stands, as a command or process substitution. */
  substitutedIn?: SimpleCommand;
  /** The shell function whose body holds it. */
  definedIn?: string;
  /** The `for` loops around it, outermost first. */
  loops?: { name: string; values: Word[] }[];
  /** It starts whatever the earlier commands return. */
  certain: boolean;
  /** If the whole line exits 0, this command ran and exited 0. */
  decisive: boolean;
}

export interface CommandLine {
  /** In the order in which they start. Text handed to a nested shell is not opened. */
  commands: SimpleCommand[];
  /** The text has a syntax error or is past a limit, so `commands` may be incomplete. */
  broken: boolean;
  /** The limit that it is past, if that is why. */
  limit?: 'commandLength' | 'nesting';
  /** Outside its commands it has arithmetic or the like, which can assign variables and run what they hold. */
  evaluates?: boolean;
}

export interface ShellOptions {
  errexit?: boolean;
  pipefail?: boolean;
}
