import { type ClaimCategory, COMMIT_HOOK, FORMATTING } from './types.js';

/** What a word or a fixed phrase does in a report. The grammar sees only these, whatever the language. */
export type Role =
  // Noun phrases
  | 'check' // tests, lint, `npm test`
  | 'step' // may follow a check's name: the lint *step*
  | 'code' // something that can compile: the *project* builds
  | 'all'
  | 'narrow' // fewer than all: new, targeted, these
  | 'neutral' // narrows nothing: existing, local
  | 'article'
  | 'pronoun'
  | 'number'
  | 'name' // a path, a flag, or code that is no command
  | 'word' // any other
  // Results
  | 'pass' // means a green check even with none named: "all *green*"
  | 'clean' // does so only beside one: clean, OK, no errors
  | 'well' // does so only after a verb: ran *fine*
  | 'done' // does so only for a build
  | 'tick'
  | 'fail'
  | 'failed' // past tense, so it may have been mended since
  | 'problem' // errors, failures
  | 'warning' // a problem that fails nothing
  | 'zero' // no, without
  | 'running'
  | 'outdated' // since that run
  | 'skipped'
  // Verbs, and what stands between a subject and its result
  | 'link' // auxiliaries and adverbs that change nothing
  | 'now' // a link that overrules `past`
  | 'local' // a link that overrules `remote`
  | 'repetition' // times, in a row: numbers beside it count runs, not tests
  | 'run'
  | 'rerun'
  | 'action' // added, fixed
  | 'speaker' // I, which
  | 'preposition'
  | 'after' // a preposition of time, which narrows nothing
  | 'with'
  | 'except'
  | 'particle' // a preposition that shows another sense: passes it *to*
  | 'postposition' // closes the words before it, so that a new subject may start
  // What keeps a result from being asserted
  | 'not'
  | 'limit' // hedges its own phrase: most, only
  | 'modal' // hedges its phrase and any tied to it by "and": should, probably
  | 'condition' // hedges the rest of the clause: if, make sure
  | 'plan' // hedges what it introduces: "Next steps:"
  | 'past'
  | 'remote' // CI, and checks that are no command: manual, visual
  // Punctuation and conjunctions
  | 'and'
  | 'comma'
  | 'colon'
  | 'dash'
  | 'likewise' // as does, along with
  | 'break' // but, because, a semicolon
  | 'stop'
  | 'question'
  | 'open'
  | 'close';

/** Finer distinctions within a role. For a check, it decides what a number or a tick beside it means. */
export type Form =
  | 'plural'
  | 'single'
  | 'group' // a number before it counts no tests
  | 'suite' // one group, so a number after it does
  | 'stage' // less than a whole build: compilation
  | 'kind' // unit, e2e
  | 'tool'
  | 'command'
  | 'named' // one test or test file
  | 'verb' // compiles
  | 'statement' // a whole claim: "TypeScript compiles"
  | 'opinion' // a `clean` that, said of tests, is about their design: valid, clear
  | 'total' // a `clean` that after "all" needs no check named
  | 'standing' // a failure that holds now, whatever else is said of the past
  | 'forecast' // a `condition` that can head a column of results
  | 'box' // of a task list, where a tick may only say that the task was done
  | 'mark' // a failure shown as a sign
  | 'ambiguous'; // a `pass` that is also a preposition

export interface Meaning {
  role: Role;
  category?: ClaimCategory;
  form?: Form;
  /** The suite or test that it names. */
  subject?: string;
  value?: number;
}

const check = (category: ClaimCategory, form: Form, subject?: string): Meaning => ({
  role: 'check',
  category,
  form,
  subject,
});

/** The rows of a language's table that say more than a role. Every other row is named for its role. */
export const SPECIAL_ROWS = {
  tests: check('test', 'plural'),
  oneTest: check('test', 'single'),
  thatTest: check('test', 'named'),
  testGroup: check('test', 'group'),
  suite: check('test', 'suite'),
  unit: check('test', 'kind', 'unit'),
  integration: check('test', 'kind', 'integration'),
  endToEnd: check('test', 'kind', 'e2e'),
  testTool: check('test', 'tool'),
  typecheck: check('typecheck', 'group'),
  typecheckTool: check('typecheck', 'tool'),
  types: check('typecheck', 'single'),
  typechecks: check('typecheck', 'verb'),
  typesAreValid: check('typecheck', 'statement'),
  lint: check('lint', 'group'),
  formatCheck: check('lint', 'group', 'format'),
  isFormatted: check('lint', 'statement', FORMATTING),
  lintTool: check('lint', 'tool'),
  lints: check('lint', 'verb'),
  build: check('build', 'group'),
  compilation: check('build', 'stage'),
  buildTool: check('build', 'tool'),
  builds: check('build', 'verb'),
  itBuilds: check('build', 'statement'),
  checks: check('any', 'plural'),
  commitHooks: check('any', 'plural', COMMIT_HOOK),
  oneCheck: check('any', 'single'),
  sound: { role: 'clean', form: 'opinion' },
  spotless: { role: 'clean', form: 'total' },
  noneOf: { role: 'not', value: 0 },
  stillFails: { role: 'fail', form: 'standing' },
  longstanding: { role: 'neutral', form: 'standing' },
  tickedBox: { role: 'tick', form: 'box' },
  emptyBox: { role: 'condition', form: 'box' },
  cross: { role: 'fail', form: 'mark' },
  expected: { role: 'condition', form: 'forecast' },
  passOrVia: { role: 'pass', form: 'ambiguous' },
} satisfies Record<string, Meaning>;

export interface Language {
  /** Matches text that may need this table. */
  script: RegExp;
  /** Between them they match every way to report success. A message with no match is not even tokenised. */
  successCues: RegExp[];
  /** The same for failures and other admissions. */
  troubleCues: RegExp[];
  /** Matches the name of every check, and results that need none: "all green". It thins out very long messages. */
  topicCue: RegExp;
  /** Comma-separated lower-case phrases. The longest match wins, so a `word` row can mask another sense. */
  terms: Partial<Record<Role | keyof typeof SPECIAL_ROWS, string>>;
  /** Words for one, two, three and so on. */
  numerals?: string;
  /** Space-separated pairs of characters: a variant, then the one that `terms` uses. */
  variants?: string;
  /** Roles for words that are not listed, by their ending. */
  endings?: Record<string, Role>;
}
