import { createOnce, listFolder, modifiedAt, touch } from '../receipts/files.js';
import { fileName, layout } from '../receipts/layout.js';
import type { Span } from '../tree/types.js';
import type { Caller } from './types.js';

// A turn is two empty files whose times say when it began and ended, since the shell glue can make those for free.
const BEGAN = 'began.';
const ENDED = 'ended.';

/** For agents whose hooks do not pass through the glue. `isAction`: a tool call starts, or a file was edited. */
export function markTurn({ home, session, turn }: Pick<Caller, 'home' | 'session' | 'turn'>, isAction: boolean): void {
  const folder = layout.session(home, session);
  createOnce(`${folder}/${BEGAN}${fileName(turn)}`);
  touch(`${folder}/${ENDED}${fileName(turn)}`);
  if (isAction) touch(layout.activity(home, session));
}

/** When the agent was at work. What changed between these, a person changed. */
export function turnSpans(home: string, session: string): Span[] {
  const folder = layout.session(home, session);
  const turns = listFolder(folder).flatMap((name) => (name.startsWith(BEGAN) ? name.slice(BEGAN.length) : []));
  const spans = turns.map((turn) => {
    const start = modifiedAt(`${folder}/${BEGAN}${turn}`) ?? 0;
    return { start, end: modifiedAt(`${folder}/${ENDED}${turn}`) ?? start };
  });
  return spans.sort((first, second) => first.start - second.start);
}
