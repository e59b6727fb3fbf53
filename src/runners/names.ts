import { isListed, type WordList } from './arguments.js';
import { CATEGORIES, type Category } from './types.js';

/** What the name of a task or script says about it. */
export interface Meaning {
  categories: Category[];
  /** `endless`: a server or watcher. `chore`: it does something other than check. */
  kind: 'check' | 'unclear' | 'chore' | 'endless';
  writes: boolean;
  readsProse: boolean;
  /** A kind of tests that is known by name: `e2e`. */
  suite?: string;
  /** The words that narrow it: `web` of `test:web`, but nothing of `test:ci`. */
  qualifier?: string;
}

const CATEGORY_WORDS: Record<Category, WordList> = {
  test: 'test tests spec specs unittest unittests runtests pytest vitest jest rspec e2e itest coverage cov',
  typecheck: 'typecheck typechecks typechecking typing tsc mypy pyright',
  lint: 'lint lints linter linting eslint clippy vet ruff flake8 pylint rubocop shellcheck stylelint markdownlint',
  build: 'build rebuild compile bundle',
};

const SUITES: Record<string, WordList> = {
  unit: 'unit unittests',
  integration: 'integration integ itest',
  e2e: 'e2e playwright cypress',
  smoke: 'smoke',
  acceptance: 'acceptance',
  functional: 'functional',
};

const CHECKING = 'check checks verify validate';
const FORMATTING = 'fmt format formatting prettier style';
const WRITING = `fix autofix write update snapshot snapshots generate gen codegen ${FORMATTING}`;
const ENDLESS = 'dev start serve server watch preview storybook repl console shell';
const CHORES =
  'install uninstall setup bootstrap init prepare deploy publish release clean clobber reset seed migrate create add ' +
  'remove generate gen codegen render update upgrade bump sync fetch download upload push pull open show list help ' +
  'info up down stop restart logs db deps tidy vendor version changeset new fix report bench benchmark';
const WHOLE = `run all ci full once only verbose quiet silent race cov coverage cover pre commit ${CHECKING}`;

export function meaningOf(name: string): Meaning {
  const words = splitName(name);
  const has = (list: WordList) => words.some((word) => isListed(list, word));
  const categories = categoriesOf(words);
  const kind = kindOf(words, categories);
  const narrowing = words.filter((word) => !isListed(WHOLE, word) && categoryOf(word) === undefined);
  return {
    categories: kind === 'check' ? categories : [],
    kind,
    writes: categories.includes('build') || (has(WRITING) && !has(CHECKING)),
    readsProse: has(`docs doc md markdown markdownlint site spell ${FORMATTING}`),
    suite: suiteIn(name),
    qualifier: narrowing.join('-') || undefined,
  };
}

export function suiteIn(text: string): string | undefined {
  const words = splitName(text);
  return Object.keys(SUITES).find((suite) => words.some((word) => isListed(SUITES[suite], word)));
}

function splitName(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return spaced.split(/[^a-z0-9]+/).filter(Boolean);
}

function categoryOf(word: string): Category | undefined {
  return CATEGORIES.find((category) => isListed(CATEGORY_WORDS[category], word));
}

function categoriesOf(words: string[]): Category[] {
  const has = (list: WordList) => words.some((word) => isListed(list, word));
  const named = [...new Set(words.flatMap((word) => categoryOf(word) ?? []))];
  if (has('type types ts') && (has(`${CHECKING} test lint`) || words.join() === 'types')) {
    // `lint:ts` lints the TypeScript files, but `lint:types` and `check:ts` check their types.
    if (!has('ts') || named.length === 0) return ['typecheck'];
  }
  if (has(FORMATTING) && has(CHECKING)) return ['lint'];
  if (named.length === 0 && words.length === 1 && has('unit integration smoke')) return ['test'];
  // `build:test` builds the tests; only `build-and-test` does both.
  return has('and') ? named : named.slice(0, 1);
}

function kindOf(words: string[], categories: Category[]): Meaning['kind'] {
  const [first] = words;
  const last = words.at(-1);
  if (words.includes('watch') || isListed(ENDLESS, first === 'server' ? last : first)) {
    if (categories.length === 0 || words.includes('watch') || categoryOf(last ?? '') === undefined) return 'endless';
  }
  if (categories.length === 0) {
    if (isListed(ENDLESS, last)) return 'endless';
    return words.some((word) => isListed(`${CHORES} ${FORMATTING}`, word)) ? 'chore' : 'unclear';
  }
  if (categories.includes('test') && isListed('open debug', last)) return 'endless';
  const isChore = isListed(CHORES, first) && first !== 'fix' && first !== 'db' && first !== 'release';
  return isChore || isListed('setup install clean report list up down seed', last) ? 'chore' : 'check';
}
