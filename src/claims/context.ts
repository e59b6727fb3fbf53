import type { Subject } from './subject.js';
import type { Token } from './tokens.js';
import type { Trouble } from './trouble.js';

/** What earlier words pass on to later ones: within a sentence, into brackets, and from a lead-in to its list. */
export interface Context {
  /** `unreal`: under a condition, a plan or a question. */
  hedge: 'none' | 'past' | 'remote' | 'unreal';
  /** The checks last spoken of, for a result that names none. */
  topic: Subject[];
  /** Whether `topic` is a list that still waits for its result. */
  isListOpen: boolean;
  /** What was done to them: "ran the tests", "added tests". `other`: the talk is of something that is no check. */
  verb: 'none' | 'run' | 'action' | 'other';
  /** A label that narrows what follows: "web:". */
  label: string[];
  /** What holds for whatever is named next: "All passed:", "Fixed:", "Not run:". */
  cover: 'success' | 'mended' | Trouble | undefined;
}

export const NO_CONTEXT: Context = {
  hedge: 'none',
  topic: [],
  isListOpen: false,
  verb: 'none',
  label: [],
  cover: undefined,
};

/** A place in a line. */
export interface Span {
  start: number;
  end: number;
}

export type Assertion = Subject & Span;
export type Admission = Trouble & Span;

export interface Findings {
  assertions: Assertion[];
  admissions: Admission[];
}

/** The state of reading one sentence. */
export interface Reading extends Context {
  findings: Findings;
  /** The assertions that further details, such as a count, belong to. */
  latest: Assertion[];
}

/** Tokens are not always in the order written: a leading tick is read last. */
export function spanOf(tokens: Token[]): Span {
  return { start: Math.min(...tokens.map(({ start }) => start)), end: Math.max(...tokens.map(({ end }) => end)) };
}
