import { shortHash } from '../text/hash.js';

/** Where each thing lives under STALEGREEN_HOME. The shell glue knows `runtime`, `calls` and `sessions` too. */
export const layout = {
  runtime: (home: string): string => `${home}/runtime`,
  prelude: (home: string): string => `${home}/runtime/prelude.sh`,
  calls: (home: string): string => `${home}/calls`,
  /** A call's files, less their extension. */
  call: (home: string, session: string, id: string): string => `${home}/calls/${fileName(session)}.${fileName(id)}`,
  spool: (home: string): string => `${home}/spool`,
  scratch: (home: string): string => `${home}/scratch`,
  receipts: (home: string): string => `${home}/receipts`,
  receipt: (home: string, id: string): string => `${home}/receipts/${id}.json`,
  log: (home: string, id: string): string => `${home}/receipts/${id}.log`,
  indexes: (home: string): string => `${home}/index`,
  index: (home: string, ...key: string[]): string => `${home}/index/${shortHash(key.join('\0'))}`,
  snapshots: (home: string): string => `${home}/snapshots`,
  snapshot: (home: string, workTree: string, fingerprint: string): string =>
    `${home}/snapshots/${shortHash(workTree)}-${fileName(fingerprint)}.json`,
  treeCache: (home: string): string => `${home}/trees`,
  sessions: (home: string): string => `${home}/sessions`,
  session: (home: string, session: string): string => `${home}/sessions/${fileName(session)}`,
  /** Touched whenever the agent starts a tool call or edits a file. */
  activity: (home: string, session: string): string => `${layout.session(home, session)}/active`,
  /** Present while a test run of the conversation is red. */
  redMark: (home: string, session: string): string => `${layout.session(home, session)}/red`,
  /** Touched whenever one of the agent's turns starts or ends. */
  fired: (home: string, agent: string): string => `${home}/fired/${agent}`,
  timeline: (home: string): string => `${home}/timeline`,
  faults: (home: string): string => `${home}/faults.jsonl`,
  lastPrune: (home: string): string => `${home}/pruned`,
};

/** Ids come from outside, so one that is not a plain name is replaced by its hash. */
export function fileName(id: string): string {
  return /^[\w-]{1,100}$/.test(id) ? id : shortHash(id);
}
