/** One path that differs between two states of a work tree. */
export interface Change {
  /** Relative to the work tree, with forward slashes. */
  path: string;
  /** Mode and content hash, comparable only for equality. Absent where the file does not exist. */
  before?: string;
  after?: string;
  /** Git tracked the path in either state. Always false outside git. */
  tracked: boolean;
}

/** A stretch of time, in milliseconds since the epoch. */
export interface Span {
  start: number;
  end: number;
}
