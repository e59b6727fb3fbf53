import type { Receipt } from '../receipts/types.js';
import { meaningOf, suiteIn } from '../runners/names.js';
import { TOOL_TABLES } from '../runners/tools/index.js';
import type { ToolTable } from '../runners/tools/types.js';
import type { Step } from '../runners/types.js';

/** Words that any test file, task or claim may hold, and so tell none from another. */
const COMMON_WORDS = new Set(
  'test tests spec specs suite suites package packages the src js jsx mjs cjs ts tsx py rs rb'.split(' '),
);

const TYPESCRIPT_COMPILER = /^(?:tsc|tsgo|vue-tsc)$/;
const FORMATTER = /fmt|format|prettier|black|isort|spotless|dprint/;

/** The telling words of a name, in lower case: `test/userStore.test.js` gives `user` and `store`. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = spaced.replace(/end.to.end/g, 'e2e').split(/[^a-z0-9\u0080-\uffff]+/);
  return words.filter((word) => word !== '' && !COMMON_WORDS.has(word));
}

/** Whether `words` holds every telling word of `name`, and it has any. */
export function mentions(words: readonly string[], name: string): boolean {
  const wanted = wordsOf(name);
  return wanted.length > 0 && wanted.every((word) => words.includes(word));
}

/** The kind of tests that a subject of a claim names, if any: `e2e` for "end-to-end". */
export function suiteNamed(subject: string): string | undefined {
  return suiteIn(wordsOf(subject).join(' '));
}

/** The part of the project that a step is plainly limited to: its suite, or `api` for the task `test:api`. */
export function portionOf(step: Step): string | undefined {
  if (step.suite) return step.suite;
  const { categories, qualifier } = meaningOf(step.tasks.at(-1) ?? '');
  return categories.length > 0 && qualifier !== 'fix' ? qualifier : undefined;
}

export function isCommit({ command }: Receipt): boolean {
  return /(^|[\s/])git\s/.test(command) && /\scommit(\s|$)/.test(command);
}

/** `tsc --noEmit` shows that the code compiles, but a bundler may still refuse it. */
export function emitsNothing({ runner, categories, writes }: Step): boolean {
  return TYPESCRIPT_COMPILER.test(runner) && !writes && !categories.includes('build');
}

export function isFormatter(step: Step): boolean {
  return FORMATTER.test(step.runner);
}

/** Runners of different ecosystems never check the same code. An unread task may be of any. */
export function mayShareLanguage(one: Step, other: Step): boolean {
  const [first, second] = [one, other].map(ecosystemOf);
  return first === undefined || second === undefined || first === second;
}

export function programOf({ runner }: Step): string {
  return runner.split(' ', 1).join();
}

function ecosystemOf(step: Step): ToolTable | undefined {
  return step.unresolved ? undefined : TOOL_TABLES.find((table) => Object.hasOwn(table, programOf(step)));
}
