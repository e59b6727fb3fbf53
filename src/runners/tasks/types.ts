import type { Files } from '../files.js';
import type { Category } from '../types.js';

/** What a call stands for. Readers only describe it; resolve.ts follows it. */
export type Action = Call | Script | Task;

export interface Call {
  kind: 'call';
  argv: string[];
  directory: string;
}

/** Shell text. */
export interface Script {
  kind: 'script';
  text: string;
  directory: string;
  /** What `"$@"` stands for. */
  args?: string[];
  errexit?: boolean;
  pipefail?: boolean;
  /** The task goes on if this fails, as after make's `-` prefix. */
  ignoresFailure?: boolean;
}

export interface Task {
  kind: 'task';
  name: string;
  /** As a person would call it: `make test`. */
  call: string;
  directory: string;
  /** What the caller added. */
  args: string[];
  packages?: string[];
  filters?: string[];
  /** Undefined if it cannot be read. Lazy, because tasks may name each other in a circle. */
  read?: () => Definition | undefined;
  /** What it does by custom, when neither its name nor its definition says: `make all` builds. */
  presumed?: Category;
  /** It runs in many packages, and its steps together cover its own folder. */
  spansPackages?: boolean;
  /** With no such task, a program of that name runs: `pnpm vitest`. */
  mayBeProgram?: boolean;
  /** Whatever its steps are, it may fix the files that they check. */
  rewrites?: boolean;
  /** Unless its definition shows a check, it is none, whatever its name. */
  needsProof?: boolean;
}

export interface Definition {
  file: string;
  /** Empty if the file has no such task. */
  actions: Action[];
}

export interface Place {
  directory: string;
  files: Files;
  /** Variables that the command line set. */
  variables: ReadonlyMap<string, string>;
}

export interface TaskRunner {
  /** Words of which one must follow the program for the call to be a check, or `true` if any call may be. */
  triggers: true | string[];
  /** Undefined if the call runs no task. */
  expand(args: string[], place: Place, program: string): Action[] | undefined;
}
