import type { Step } from './types.js';

/**
 * Something that a call does beside checking.
 * `chore`: housekeeping that can fail. `unknown`: a program that may be a check for all we know.
 * `idle`: a runner that only lists or explains. `endless`: a watcher or server. `rewrite`: a formatter or generator.
 * `service`: a task such as `start-db`.
 * `skipped`: checks that may or may not have run. `ignored`: named in `ignoreCommands`.
 */
export interface Work {
  kind: 'chore' | 'unknown' | 'idle' | 'service' | 'endless' | 'rewrite' | 'skipped' | 'ignored';
  /** False if the call can exit 0 although this failed. */
  decisive: boolean;
}

/** All that a call was found to do. */
export interface Resolution {
  steps: Step[];
  work: Work[];
}

export const NOTHING: Resolution = { steps: [], work: [] };

export function onlyWork(kind: Work['kind']): Resolution {
  return { steps: [], work: [{ kind, decisive: true }] };
}

export function merge(parts: Resolution[]): Resolution {
  return { steps: parts.flatMap(({ steps }) => steps), work: parts.flatMap(({ work }) => work) };
}

export function does({ work }: Resolution, ...kinds: Work['kind'][]): boolean {
  return work.some(({ kind }) => kinds.includes(kind));
}

export function mapSteps({ steps, work }: Resolution, change: (step: Step) => Partial<Step>): Resolution {
  return { steps: steps.map((step) => ({ ...step, ...change(step) })), work };
}

export function withHiddenStatus({ steps, work }: Resolution): Resolution {
  const hide = <Part>(part: Part) => ({ ...part, decisive: false });
  return { steps: steps.map(hide), work: work.map(hide) };
}
