import type { WordList } from '../arguments.js';
import type { Category } from '../types.js';

/** One way in which a program checks something. Of a program's rows, the first that fits a call is taken. */
export interface Tool {
  category: Category;
  implies?: Category[];
  /** What people call it, where that is not the program and its subcommand. */
  name?: string;

  /** The first operands, one list of alternatives for each. */
  subcommand?: WordList[];
  /** Operands of which a call may name several in any order, each a step: `mvn clean test`. */
  goals?: WordList;
  /** The row fits only a call with one of these flags, such as a formatter's check mode. */
  requires?: WordList;
  /** Flags, or values of flags, with which the row does not fit. */
  unless?: WordList;
  /** Flags and first operands with which nothing is checked. Help and version flags need no mention. */
  idle?: WordList;
  /** Flags and first operands with which it never ends. `--watch` needs no mention. */
  endless?: WordList;

  /** Flags that take a value and do not narrow the run. */
  values?: WordList;
  /** Flags whose value narrows the run to some files or names. */
  filters?: WordList;
  /** Flags that narrow the run by themselves. */
  subsets?: WordList;
  /** Flags whose value is a package, crate or project. */
  packages?: WordList;
  /** Flags whose value is the folder to work in, or a manifest in it. */
  directory?: WordList;
  /** What operands are, if not file and name filters. */
  operands?: 'packages' | 'ignored';

  /** Flags with which it changes tracked files, or `true` if it always may. Builds need no mention. */
  writes?: WordList | true;
  /** A call that fits no row rewrites files. */
  formatter?: true;
  readsProse?: true;
  suite?: string;
}

/** By program name. */
export type ToolTable = Record<string, Tool | Tool[]>;
