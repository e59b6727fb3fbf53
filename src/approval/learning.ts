import { isRecord } from '../config/validate.js';
import { readJson, removeOnce, writeAtomically } from '../receipts/files.js';
import { approvalLayout } from './layout.js';
import { addRule, draftFrom, readRules } from './rules.js';
import { amendEntry } from './timeline.js';
import type { ApprovalSettings, Entry, Rule } from './types.js';

/** The approvals of one signature in one project, inside or outside a sandbox, since its last refusal. */
interface Row {
  approvals: number;
  /** The entry that is waiting for an answer. */
  waiting?: string;
}

/** A request fell to the person. An earlier one that never ran breaks the row, as does one that no rule could answer. */
export function noteAsked(home: string, entry: Entry): void {
  const { approvals, waiting } = readRow(home, entry);
  const ruleWouldHelp = entry.by === 'mode' || entry.by === 'reviewer';
  if (ruleWouldHelp) writeRow(home, entry, { approvals: waiting ? 0 : approvals, waiting: entry.id });
  else removeOnce(rowFile(home, entry));
}

/** Records the person's answer. Returns the rule that it completes, if any. */
export function noteAnswer(
  home: string,
  entry: Entry,
  person: NonNullable<Entry['person']>,
  { learnAfter }: ApprovalSettings,
): Rule | undefined {
  const row = readRow(home, entry);
  const counts = person === 'approved' && row.waiting === entry.id && learnAfter > 0;
  const approvals = counts ? row.approvals + 1 : 0;
  const rule = counts && approvals >= learnAfter ? learn(home, entry) : undefined;
  if (counts && !rule) writeRow(home, entry, { approvals });
  else removeOnce(rowFile(home, entry));
  amendEntry(home, entry, { person, learned: rule?.id });
  return rule;
}

export function announcement({ id, pattern }: Rule): string {
  return `stalegreen: you keep approving \`${pattern}\`, so it is now allowed in this project. To undo: stalegreen approve remove ${id}`;
}

/** It would replace a denial that was added while the person was being asked. */
function learn(home: string, entry: Entry): Rule | undefined {
  const isDenied = readRules(home, entry.project).some(
    ({ list, pattern }) => list === 'deny' && pattern === entry.signature,
  );
  return isDenied ? undefined : addRule(home, draftFrom(entry, 'allow', 'learned'));
}

function readRow(home: string, entry: Entry): Row {
  const row = readJson(rowFile(home, entry));
  return isRecord(row) && typeof row.approvals === 'number' ? (row as unknown as Row) : { approvals: 0 };
}

function writeRow(home: string, entry: Entry, row: Row): void {
  writeAtomically(rowFile(home, entry), JSON.stringify(row));
}

function rowFile(home: string, { project, signature, leavesSandbox = false }: Entry): string {
  return approvalLayout.row(home, [project, signature, leavesSandbox].join('\0'));
}
