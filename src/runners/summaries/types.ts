import type { Category, Counts } from '../types.js';

/** The numbers on a summary line. */
export interface Tally {
  passed?: number;
  failed?: number;
  skipped?: number;
  total?: number;
  /** Failures that are not tests: lint errors, files that did not load, unhandled rejections. */
  broken?: number;
}

/**
 * One kind of line. The pattern sees it trimmed, with and without a task runner's prefix. Its named groups are the
 * fields of `Tally`, `list` (as in `1 failed, 2 passed` or `Failures: 1`), `name` and `place`.
 */
export interface Rule {
  /** Text that every such line holds. The pattern is not even compiled for output without it. */
  hint: string;
  line: RegExp;
  /** What the line means without saying it in numbers. */
  gives?: Tally;
}

/** How one program reports. */
export interface Tool {
  /** The values of `Step.runner`, or their first words, that print this. Empty if it is nobody's in particular. */
  runners: string[];
  categories: Category[];
  /** One run prints a summary for each package or binary, so the last does not speak for all. */
  perPackage?: boolean;
  /** Its output may quote the summaries of the test programs that it starts. */
  wraps?: boolean;
  /** Its tasks run side by side, or go on after one fails. */
  unordered?: boolean;
  /** A failure's details come above the line that names it. */
  detailsFirst?: boolean;
  /** Its problem lines could be anybody's, so they count only beside its own failing summary. */
  vague?: boolean;
  /** It prints nothing when all is well. */
  quiet?: boolean;
  /** Summaries of one line. */
  summaries?: Rule[];
  /** The lines of a longer summary, in the order printed. */
  block?: Rule[];
  /** A diagnostic, or a failing test with its `name`. */
  problems?: Rule[];
  /** The announcement of the task `name`, in the package `place`. */
  starts?: Rule[];
  /** A task runner's or build tool's word on how the task `name` ended. */
  exits?: Rule[];
  /** The program or task `name` never started. */
  refusals?: Rule[];
  /** The run was stopped from outside. */
  interruptions?: Rule[];
  /** Part of the output was left out here. */
  gaps?: Rule[];
}

export type Kind = 'summary' | 'problem' | 'start' | 'exit' | 'refusal' | 'interruption' | 'gap';

/** Something that the output says. */
export interface Finding {
  kind: Kind;
  tool: Tool;
  /** Where its line begins in the cleaned output. */
  offset: number;
  /** What a task runner put before the line: `web:test:`. */
  prefix: string;
  /** Words for the package and task that it came from: the prefix, or else the last announcement. */
  source: string;
  failed: boolean;
  counts?: Counts;
  name?: string;
}
