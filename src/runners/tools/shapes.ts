import type { WordList } from '../arguments.js';
import type { Tool } from './types.js';

type Details = Omit<Tool, 'category'>;

export const tests = (details?: Details): Tool => ({ category: 'test', ...details });
export const types = (details?: Details): Tool => ({ category: 'typecheck', ...details });
export const lints = (details?: Details): Tool => ({ category: 'lint', ...details });
export const builds = (details?: Details): Tool => ({ category: 'build', ...details });

/** In a compiled language, tests that ran were compiled first. */
export const compiledTests = (details?: Details): Tool => tests({ implies: ['build', 'typecheck'], ...details });

/** A build in a language whose compiler checks the types. */
export const compiles = (details?: Details): Tool => builds({ implies: ['typecheck'], ...details });

/** A formatter is a linter in its check mode, and otherwise no check. */
export const formats = (requires: WordList, details?: Details): Tool =>
  lints({ requires, formatter: true, ...details });
