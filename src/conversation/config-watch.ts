import { statSync } from 'node:fs';
import { findProjectConfig } from '../config/load.js';
import { logFault } from '../receipts/faults.js';
import { oneLine } from '../text/plain.js';
import { firstTime } from './stops.js';
import { turnSpans } from './turns.js';
import type { Caller } from './types.js';

/** Tells the person, once each, of a mistake in the settings and of a change to them that the agent could have made. */
export function configNotice(caller: Caller, problems: string[]): string {
  const newProblems = problems.filter((problem) => firstTime(caller, problem));
  for (const problem of newProblems) logFault(caller.home, 'config', problem);
  const notices = [...newProblems, ...changeNotice(caller)];
  return notices.map((notice) => `stalegreen: ${oneLine(notice, 600)}`).join('\n');
}

function changeNotice(caller: Caller): string[] {
  const file = findProjectConfig(caller.cwd);
  if (!file) return [];
  const { ctimeMs } = statSync(file);
  const [firstTurn] = turnSpans(caller.home, caller.session);
  const isNews = firstTurn && ctimeMs > firstTurn.start && firstTime(caller, `${file} ${ctimeMs}`);
  return isNews ? [`${file} changed during this conversation, and its new settings apply.`] : [];
}
