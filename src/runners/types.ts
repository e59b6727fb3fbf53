import type { Config } from '../config/types.js';
import type { SimpleCommand } from '../shell/types.js';
import type { Files } from './files.js';

export const CATEGORIES = ['test', 'typecheck', 'lint', 'build'] as const;
export type Category = (typeof CATEGORIES)[number];

/** One call of a runner, or of a task whose definition could not be read. */
export interface Step {
  /** The tool, as a person names it: `vitest`, `cargo test`, `ruff`. For an unread task, the call: `make test`. */
  runner: string;
  /** Empty for an unread task whose name says nothing. */
  categories: Category[];
  /** Weaker claims that a pass also backs: `cargo test` compiles the code. */
  implies: Category[];
  /** Absolute if the working directory was known, else relative to it. */
  directory: string;
  /** The scripts and targets that led here, outermost first: `['ci', 'test:unit']`. */
  tasks: string[];
  /** Whole packages, crates or projects that the call is limited to. */
  packages: string[];
  /** The kind of tests that it plainly covers alone: `unit`, `e2e`. */
  suite?: string;
  /** File and name filters that the caller added. Those in a task's own definition belong to the task. */
  filters: string[];
  /** Expected to change tracked files: a fixer, a build or a snapshot update. */
  writes: boolean;
  /** Checks or builds prose too, so that a changed README makes it stale. */
  readsProse: boolean;
  /** The check exits 0 only if this step passed. False behind a script's own `|| true` or pipe. */
  decisive: boolean;
  /** No definition was read: the categories come from the task's name alone. */
  unresolved: boolean;
  /** From `extraRunners`: patterns that the output of a pass and of a failure match. */
  patterns?: { pass?: string; fail?: string };
}

/** One program call that verifies something. A composite such as `make ci` has several steps. */
export interface Check {
  /** The call, quoted for a shell, without redirects or pipes. */
  command: string;
  categories: Category[];
  steps: Step[];
  /** The task also runs programs that are not checks, any of which may be what failed. */
  hasOtherWork: boolean;
}

export interface RunnerContext {
  /** Absolute. Without it, commands are judged by their text alone. */
  cwd?: string;
  config?: Pick<Config, 'ignoreCommands' | 'extraRunners'>;
  /** Whether task definitions are read. By default they are, if `cwd` is given. */
  readFiles?: boolean;
  /** Stands in for the disk. */
  files?: Files;
  /** The call's environment, or the nearest to it. */
  env?: NodeJS.ProcessEnv;
  /** Told each thing that was recognised, with how deep in launchers and tasks it lies. */
  trace?: (depth: number, text: string) => void;
}

/** A check, and its place in a command line. */
export interface LocatedCheck {
  check: Check;
  /** The command of the line that holds it. */
  site: SimpleCommand;
  /** Where the site starts. */
  directory: string;
  /** Wrapping the site's first word cannot give the check's own status: `sudo npm test`, `sh -c 'npm test | tail'`. */
  nested: boolean;
  /** The site's, combined with those inside nested text. */
  decisive: boolean;
  certain: boolean;
  /** The line edits the tree before it and may undo that after it. */
  betweenEdits?: true;
}

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

/** `not-run`: the runner never started, or an earlier step failed. */
export type Outcome = 'passed' | 'failed' | 'unknown' | 'not-run';

export interface SettledStep extends Step {
  outcome: Outcome;
  /** Tests, from the runner's own summaries. Absent when unknown. */
  counts?: Counts;
  /** Names of failing tests, as far as the output shows them. */
  failures: string[];
  /** Of a red run over several packages: those that its output shows green and red, as it labels them. */
  parts?: { passed: string[]; failed: string[] };
}

/** The status of `timeout`, and those of death by SIGHUP, SIGINT, SIGKILL, SIGPIPE and SIGTERM. */
export const STOPPED_FROM_OUTSIDE: readonly number[] = [124, 129, 130, 137, 141, 143];

/** How a check ended, as far as anyone saw. */
export interface Ending {
  /** The check's own exit status. Absent when a pipe or the agent hid it. */
  status?: number;
  interrupted: boolean;
  output: string;
  /**
   * How much of the output that is: `all`, an `end` of it (`head`, `tail`, a capped log) or `some` (`grep`, a redirect).
   * By default all of it if the status is known, else an end.
   */
  shown?: 'all' | 'end' | 'some';
  /** In replay a printed summary may stand in for a hidden status. Live, text never makes a pass. */
  trustOutput: boolean;
}
