import { LIMITS } from '../config/limits.js';
import { quoteAll } from '../shell/quote.js';
import { diskFiles, NO_FILES } from './files.js';
import { does } from './resolution.js';
import { resolveCall, type Scope } from './resolve.js';
import { CATEGORIES, type Check, type RunnerContext } from './types.js';

/** The check that one program call is, if any. */
export function classify(argv: string[], context: RunnerContext = {}): Check | undefined {
  return classifyIn(argv, scopeFor(context));
}

export function scopeFor({ cwd, config, trace, readFiles = true }: RunnerContext): Scope {
  const files = readFiles && cwd !== undefined ? diskFiles() : NO_FILES;
  const budget = { actions: LIMITS.taskActions };
  return { directory: cwd ?? '.', files, variables: new Map(), config, trace, depth: 0, open: [], budget };
}

export function classifyIn(argv: string[], scope: Scope): Check | undefined {
  const resolution = resolveCall(argv, scope);
  if (resolution.steps.length === 0 || does(resolution, 'endless')) return undefined;
  // A prerequisite that two targets share, or a script that many packages share, is one step.
  const steps = [
    ...new Map(resolution.steps.map((step) => [JSON.stringify({ ...step, tasks: step.tasks.at(-1) }), step])).values(),
  ];
  return {
    command: quoteAll(argv),
    categories: CATEGORIES.filter((category) => steps.some((step) => step.categories.includes(category))),
    steps,
    hasOtherWork: resolution.work.some(({ decisive }) => decisive),
  };
}
