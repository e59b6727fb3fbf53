import type { Category } from '../runners/types.js';

export interface ExtraRunner {
  /** A regular expression, tried on each command of a line. */
  match: string;
  category: Category;
  /** Regular expressions for the output of a pass and of a failure. */
  pass?: string;
  fail?: string;
}

export interface Config {
  policy: 'block' | 'advisory';
  mode: 'rewrite' | 'off' | 'strict';
  strictNoEvidence: boolean;
  categories: Partial<Record<Category, boolean>>;
  /** Commands that start with one of these, word for word, are never checks. `*` stands for any text. */
  ignoreCommands: string[];
  extraRunners: ExtraRunner[];
  /** Patterns, as in .gitignore, for files whose changes make no run stale. */
  fingerprintIgnore: string[];
  tailLines: number;
  maxLogBytes: number;
  /** How long receipts and logs are kept: `30d`, `12h`. */
  prune: string;
}
