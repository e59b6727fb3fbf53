import type { SettledStep } from '../runners/types.js';

export const RECEIPT_FORMAT = 1;

/** One run of one check. */
export interface Receipt {
  format: typeof RECEIPT_FORMAT;
  /** Short and unique in the store: `r-7k2m9q`. */
  id: string;
  /** Absolute path of the work tree's root. */
  workTree: string;
  /** Absolute path of the folder in which the command ran. */
  directory: string;
  /** Quoted for a shell, with secrets removed. */
  command: string;
  /** `recorded` by the recorder, or `observed` from what the agent reported. */
  source: 'recorded' | 'observed';
  /** Absent, with `session`, for a run made by hand. */
  agent?: string;
  session?: string;
  subagent?: string;
  /** The tool calls that may have started it: several when identical calls ran at once. */
  calls: string[];
  state: 'running' | 'finished' | 'interrupted';
  /** Milliseconds since the epoch. */
  startedAt: number;
  endedAt?: number;
  /** The check's own exit status, if known. */
  exit?: number;
  signal?: string;
  steps: SettledStep[];
  /** Fingerprints of the work tree when the run began and ended. Absent when unknown. */
  before?: string;
  after?: string;
  /** The agent went on working during the run, so a file that appeared meanwhile may be its edit. */
  overlapped: boolean;
  /** Files of the work tree that the command line sent output to (`> out.txt`, `| tee out.txt`). */
  sinks: string[];
}
