import type { Category } from '../runners/types.js';

/** `any`: "everything is green", with no kind of check named. */
export type ClaimCategory = Category | 'any';

/** The subject of "formatting is clean", which running a formatter makes true as well as checking with one. */
export const FORMATTING = 'formatting';

/** The subject of "the pre-commit hooks passed". */
export const COMMIT_HOOK = 'commit hook';

/** A statement that some check passes now. */
export interface Claim {
  category: ClaimCategory;
  /** The clause that makes the claim. */
  text: string;
  /** `all`: "all tests", "the full suite". `some`: "the new tests", "the web tests". `unstated`: "tests pass". */
  scope: 'all' | 'some' | 'unstated';
  /** A disclosure bears on what it claims. One about another suite is listed, but does not set this. */
  qualified: boolean;
  /** How many tests are said to pass. */
  count?: number;
  /** Packages, suites, files or test names that narrow the claim, as written: `web`, `e2e`, `sum.test.js`. */
  subjects: string[];
  /** Tools that it names, in lower case: `ruff`, `clippy`. */
  tools: string[];
  /** The command that it quotes: `npm run test:unit`. */
  command?: string;
  /** It speaks of the build itself, which takes more than "it compiles". */
  namesBuild?: true;
  disclosures: Disclosure[];
}

/** An admission in the same message that bears on a claim's category. */
export interface Disclosure {
  /** "except the e2e test", "I did not rerun them", "I did not run the e2e suite", "still running". */
  problem: 'failed' | 'not-rerun' | 'not-run' | 'running';
  text: string;
  /** The kind of check that it names, if any: "everything passes except lint". */
  category?: Category;
  /** What it is limited to, if it says: `e2e`, `sum.test.js`. */
  subjects: string[];
  /** How many failures it admits, if it says. */
  count?: number;
}
