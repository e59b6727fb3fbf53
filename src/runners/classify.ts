import { quoteAll } from '../shell/quote.js';
import { does } from './resolution.js';
import { resolveCall } from './resolve.js';
import { type Scope, scopeFor } from './scope.js';
import { CATEGORIES, type Check, type RunnerContext, type Step } from './types.js';

/** The check that one program call is, if any. */
export function classify(argv: string[], context: RunnerContext = {}): Check | undefined {
  return classifyIn(argv, scopeFor(context));
}

export function classifyIn(argv: string[], scope: Scope): Check | undefined {
  const resolution = resolveCall(argv, scope);
  if (resolution.steps.length === 0 || does(resolution, 'endless')) return undefined;
  const steps = distinct(resolution.steps);
  return {
    command: quoteAll(argv),
    categories: CATEGORIES.filter((category) => steps.some((step) => step.categories.includes(category))),
    steps,
    hasOtherWork: resolution.work.some(({ decisive }) => decisive),
  };
}

/** A prerequisite that two targets share, or a runner that many packages share, is one step. */
function distinct(steps: Step[]): Step[] {
  const keyed = steps.map((step) => [JSON.stringify({ ...step, tasks: step.tasks.at(-1) }), step] as const);
  return [...new Map(keyed).values()];
}
