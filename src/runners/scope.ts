import { LIMITS } from '../config/limits.js';
import { diskFiles, NO_FILES, within } from './files.js';
import type { Launch } from './launchers.js';
import type { Resolution } from './resolution.js';
import type { Place } from './tasks/types.js';
import type { RunnerContext } from './types.js';
import { pairsOf } from './variables.js';

/** Where in launchers, tasks and scripts a call stands. */
export interface Scope extends Place, Pick<RunnerContext, 'config' | 'trace'> {
  depth: number;
  /** The tasks that are being followed, so that a circle is noticed. */
  open: string[];
  /** Shared by all that one command line leads to. */
  budget: { actions: number };
}

/** The variables that turn commit hooks off. No other is taken from the environment, which may hold secrets. */
const HOOK_SWITCHES = ['HUSKY', 'LEFTHOOK', 'LEFTHOOK_EXCLUDE', 'SKIP'];

export function scopeFor({ cwd, config, trace, env = {}, readFiles = true, ...context }: RunnerContext): Scope {
  const files = readFiles && cwd !== undefined ? (context.files ?? diskFiles()) : NO_FILES;
  const variables = new Map(HOOK_SWITCHES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  const budget = { actions: LIMITS.taskActions };
  return { directory: cwd ?? '.', files, variables, config, trace, depth: 0, open: [], budget };
}

export function deeper(scope: Scope): Scope {
  return { ...scope, depth: scope.depth + 1 };
}

/** The scope of the command that a launcher starts. */
export function launchedScope({ directory = '.', assignments }: Launch, scope: Scope): Scope {
  const variables = new Map([...scope.variables, ...pairsOf(assignments)]);
  return deeper({ ...scope, directory: within(scope.directory, directory), variables });
}

/** Gives the reason for a result to whoever asked for reasons. */
export function explained(scope: Scope, reason: string, resolution: Resolution): Resolution {
  scope.trace?.(scope.depth, reason);
  return resolution;
}
