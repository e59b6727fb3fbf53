// What the plugin serves and the panel shows.
import type { ApprovalStatus } from '../../../approval/status.js';
import type { Entry, Mode, Rule } from '../../../approval/types.js';

export const CHANNEL = '/stalegreen';
export const PRESET = 'auto-approve';

export interface Status extends Omit<ApprovalStatus, 'reviewer'> {
  /** The mode in the user's config. `mode` is the one in force, which may be lower. */
  configuredMode: Mode;
  hasReviewer: boolean;
}

export interface ReceiptRow {
  id: string;
  at: number;
  command: string;
  /** Relative to the work tree. */
  folder: string;
  result: string;
  counts?: string;
  freshness?: { fresh: boolean; changed: string[] };
}

/** Each list is newest first. */
export interface Records {
  timeline: Entry[];
  rules: Rule[];
  receipts: ReceiptRow[];
}

export interface Overview extends Records {
  status: Status;
}
