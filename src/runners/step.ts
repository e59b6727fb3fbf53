import type { Step } from './types.js';

export function newStep(runner: string, directory: string, details: Partial<Step>): Step {
  return {
    runner,
    categories: [],
    implies: [],
    directory,
    tasks: [],
    packages: [],
    filters: [],
    writes: false,
    readsProse: false,
    decisive: true,
    unresolved: false,
    ...details,
  };
}

/** Filters that stand for a list of files which only the run itself knows. */
export const STAGED_FILES = '(staged files)';
export const LISTED_FILES = '(listed files)';
