import { isListed, type WordList } from './arguments.js';
import { CATEGORIES, type Category } from './types.js';

/** What the name of a task or script says about it. */
export interface Meaning {
  categories: Category[];
  /** `endless`: a server or watcher. `service`: it starts something, and may return. `chore`: it does other work. */
  kind: 'check' | 'unclear' | 'chore' | 'service' | 'endless';
  writes: boolean;
  readsProse: boolean;
  /** A kind of tests that is known by name: `e2e`. */
  suite?: string;
  /** The words that narrow it: `web` of `test:web`, but nothing of `test:ci`. */
  qualifier?: string;
}

const CATEGORY_WORDS: Record<Category, WordList> = {
  test: 'test tests spec specs unittest unittests runtests pytest vitest jest rspec e2e itest coverage cov cover phpunit',
  typecheck: 'typecheck typechecks typechecking typing tsc mypy pyright phpstan psalm dialyzer',
  lint: 'lint lints linter linting eslint clippy vet ruff flake8 pylint rubocop shellcheck stylelint markdownlint biome oxlint knip staticcheck golangci credo',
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
const SERVING = 'dev start serve server watch preview storybook repl console shell';
const PREPARING =
  'install uninstall setup bootstrap init prepare clean clobber reset seed migrate create generate gen sync fetch ' +
  'download upload show list report up down stop';
const CHORES =
  `${PREPARING} deploy publish release add remove codegen render update upgrade bump push pull open help info ` +
  'restart logs db deps tidy vendor version changeset new fix bench benchmark';
const WHOLE = `run all ci full once only verbose quiet silent race update headless local pre commit ${CHECKING}`;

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
  const [first, last] = [words[0], words.at(-1)];
  if (words.includes('watch') || isListed('dev start serve preview', words.join())) return 'endless';
  if (categories.length === 0) {
    if (isListed(SERVING, first) || isListed(SERVING, last)) return 'service';
    return words.some((word) => isListed(`${CHORES} ${FORMATTING}`, word)) ? 'chore' : 'unclear';
  }
  // Beside a check's name, the first and last words say whether it is run or only served: `serve:e2e`, `test-db-up`.
  if (isListed('start serve preview', first) || isListed('open serve', last)) return 'service';
  const isFormatting = isListed(FORMATTING, last) && !words.some((word) => isListed(`lint ${CHECKING}`, word));
  return isFormatting || isListed(PREPARING, first) || isListed(PREPARING, last) ? 'chore' : 'check';
}
