import type { Config } from '../config/types.js';
import type { Receipt } from '../receipts/types.js';
import type { Check } from '../runners/types.js';
import type { Grounds } from './grounds.js';

/** What the recorder needs to know beyond its own arguments. */
export interface RecordingPlan {
  home: string;
  /** The conversation's folder: the work tree of a check that runs outside git. */
  project: string;
  spools: string[];
  /** A socket that takes the run if its spool is a temporary one. */
  mailbox?: string;
  config: Pick<Config, 'ignoreCommands' | 'extraRunners' | 'tailLines' | 'maxLogBytes'>;
  caller: Pick<Receipt, 'agent' | 'session' | 'subagent'>;
  /** What the hook took each call for. */
  expected?: { calls: { argv: string[]; cwd: string; check: Check }[]; grounds: Grounds };
  /** Absolute paths of the files to which the line sends output. */
  sinks: string[];
  /** The line runs commands beside the check that may change files. */
  concurrent: boolean;
  /** If the shell defined this many shims, the hook after the call needs nothing but the recorder's note. */
  shimsForNote?: number;
}
