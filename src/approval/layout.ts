import { fileName, layout } from '../receipts/layout.js';
import { shortHash } from '../text/hash.js';

/** Where approvals keep things under STALEGREEN_HOME. The shell glue knows `asked` and `news` too. */
export const approvalLayout = {
  rules: (home: string): string => `${home}/rules`,
  /** A file per day, so that pruning removes whole files. */
  day: (home: string, time: number): string =>
    `${layout.timeline(home)}/${new Date(time).toISOString().slice(0, 10)}.jsonl`,
  row: (home: string, key: string): string => `${layout.indexes(home)}/row-${shortHash(key)}`,
  /** Present while a call waits for the person. */
  asked: (home: string, session: string, call: string): string =>
    `${layout.session(home, session)}/asked.${fileName(call)}`,
  news: (home: string, session: string): string => `${layout.session(home, session)}/news`,
  message: (home: string, session: string): string => `${layout.session(home, session)}/message`,
};
