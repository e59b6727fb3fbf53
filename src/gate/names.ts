import type { Step } from '../runners/types.js';

/** Words that any test file, task or claim may hold, and so tell none from another. */
const COMMON_WORDS = new Set(
  'test tests spec specs suite suites package packages the src js jsx mjs cjs ts tsx py rs rb'.split(' '),
);
const SUITES = new Set('unit integration e2e smoke acceptance functional contract'.split(' '));
/** In a task's name these say how the tests are run, not which. */
const MODES = new Set('run ci all full cov coverage race verbose quiet silent once fast check json junit'.split(' '));

const FORMATTER = /fmt|format|prettier|black|isort|spotless|dprint/;

/** Runners of different languages never run the same tests. A runner that is not listed may be of any. */
const LANGUAGES: Record<string, string[]> = {
  javascript: ['vitest', 'jest', 'mocha', 'ava', 'node', 'bun', 'deno', 'playwright', 'cypress', 'tsc', 'vite', 'next'],
  python: ['pytest', 'unittest', 'nose2', 'django', 'mypy', 'pyright'],
  go: ['go', 'gotestsum', 'ginkgo'],
  rust: ['cargo', 'nextest'],
  jvm: ['gradle', 'mvn', 'maven', 'sbt'],
  dotnet: ['dotnet'],
  ruby: ['rspec', 'minitest', 'rails'],
  php: ['phpunit', 'pest'],
  elixir: ['mix'],
  swift: ['swift', 'xcodebuild'],
  dart: ['dart', 'flutter'],
  shell: ['bats'],
};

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

export function suiteIn(name: string): string | undefined {
  return wordsOf(name).find((word) => SUITES.has(word));
}

/** The part of the tests that a step is plainly limited to: its suite, or `api` for the task `test:api`. */
export function portionOf(step: Step): string | undefined {
  if (step.suite) return step.suite;
  const task = step.tasks.at(-1) ?? '';
  if (!/^tests?[:_-]/.test(task)) return undefined;
  return wordsOf(task).find((word) => !MODES.has(word));
}

export function isFormatter(step: Step): boolean {
  return FORMATTER.test(step.runner);
}

export function mayShareLanguage(one: Step, other: Step): boolean {
  const [first, second] = [one, other].map(languageOf);
  return first === undefined || second === undefined || first === second;
}

function languageOf(step: Step): string | undefined {
  if (step.unresolved) return undefined;
  const words = wordsOf(step.runner);
  return Object.keys(LANGUAGES).find((language) => LANGUAGES[language]?.some((tool) => words.includes(tool)));
}
