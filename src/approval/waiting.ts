// What one hook of a conversation leaves for a later one.
import { LIMITS } from '../config/limits.js';
import {
  appendLine,
  listFolder,
  readJson,
  readLastLines,
  readText,
  removeOnce,
  writeAtomically,
} from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { approvalLayout } from './layout.js';
import { redactorFor } from './redact.js';
import { isEntry } from './timeline.js';
import type { Entry, Origin, ReviewerSettings } from './types.js';

type Conversation = Pick<Origin, 'home' | 'session'>;

export function openQuestion({ home, session }: Conversation, call: string, entry: Entry): void {
  writeAtomically(approvalLayout.asked(home, session, call), JSON.stringify(entry));
}

/** The entry of a call that fell to the person, for one caller only. */
export function takeQuestion({ home, session }: Conversation, call: string): Entry | undefined {
  const file = approvalLayout.asked(home, session, call);
  const entry = readJson(file);
  return isEntry(entry) && removeOnce(file) ? entry : undefined;
}

/** For the person, from a hook whose output they do not see. */
export function leaveNews({ home, session }: Conversation, line: string): void {
  appendLine(approvalLayout.news(home, session), line);
}

export function takeNews({ home, session }: Conversation): string[] {
  const file = approvalLayout.news(home, session);
  const lines = readLastLines(file);
  return lines.length > 0 && removeOnce(file) ? lines : [];
}

/** Keeps the user's last message for the reviewer. */
export function keepMessage({ home, session }: Conversation, message: string, reviewer: ReviewerSettings): void {
  const redacted = redactorFor(reviewer)(message).slice(0, LIMITS.reviewedText);
  writeAtomically(approvalLayout.message(home, session), redacted);
}

export function keptMessage({ home, session }: Conversation): string | undefined {
  return readText(approvalLayout.message(home, session));
}

export function forgetMessages(home: string): void {
  for (const session of listFolder(layout.sessions(home))) removeOnce(approvalLayout.message(home, session));
}
