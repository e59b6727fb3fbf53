import { listSessions } from '../conversation/stops.js';
import { modifiedAt } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { UserError } from './errors.js';

/** The stored conversations that an id, or the start of one, may mean. */
export function matchSessions(home: string, given: string): string[] {
  if (modifiedAt(layout.session(home, given))) return [given];
  return listSessions(home).filter((session) => session.startsWith(given));
}

export function findSession(home: string, given: string): string {
  const [only, ...others] = matchSessions(home, given);
  if (others.length > 0) throw new UserError(`${others.length + 1} conversations have an id that starts with ${given}`);
  if (only !== undefined) return only;
  throw new UserError(`there is no conversation "${given}". A receipt names the one that it came from.`);
}
