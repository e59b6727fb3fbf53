import { existsSync } from 'node:fs';
import type { Evidence } from '../gate/types.js';
import { attempt } from '../receipts/faults.js';
import { layout } from '../receipts/layout.js';
import { indexedIds, inOrder, readReceipt, readSnapshot } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { memoize } from '../text/memoize.js';
import { diffSnapshots } from '../tree/diff.js';
import { commonDirectory, gitDirectory, realPath } from '../tree/git-layout.js';
import type { Snapshot } from '../tree/types.js';
import { filesWrittenDuring } from '../tree/written.js';
import { subagentSuffix } from './calls.js';
import { snapshotOf, withTreeFolders } from './snapshot.js';
import { turnSpans } from './turns.js';

/** How many of the latest runs are read, so that a verdict takes no longer as the store grows. */
const WINDOWS = { session: 1000, workTree: 100, state: 100 };

export interface Viewpoint {
  home: string;
  workTree: string;
  session?: string;
  subagent?: string;
  /** Runs that are not in the store, such as the running. */
  unstored: Receipt[];
  /** Failures of runs made by hand count too. */
  ownsManualRuns?: boolean;
}

/** What the store and the disk say, for the gate. */
export function gatherEvidence(viewpoint: Viewpoint): Evidence {
  const { home, workTree, session, subagent, ownsManualRuns = false } = viewpoint;
  // A subagent's worktree is often removed when its work is merged.
  const present = memoize((root: string) => (existsSync(root) ? snapshotOf(home, root) : undefined));
  const stateOf = memoize((root: string, fingerprint: string): Snapshot | undefined => {
    const stored = readSnapshot(home, root, fingerprint);
    return stored ?? (present(root)?.fingerprint === fingerprint ? present(root) : undefined);
  });
  const isOwn = (receipt: Receipt): boolean => (receipt.session ? receipt.session === session : ownsManualRuns);

  return {
    now: Date.now(),
    session,
    subagent,
    workTree,
    receipts: relevantReceipts(viewpoint, () => present(workTree)?.fingerprint),
    isOwn,
    exists: memoize((path: string) => existsSync(path)),
    presentFingerprint: (root) => present(root)?.fingerprint,
    changesBetween: memoize((root: string, from: string, to: string) =>
      attempt(home, 'fingerprint', () => {
        const [before, after] = [stateOf(root, from), stateOf(root, to)];
        return before && after && diffSnapshots(before, after, layout.treeCache(home));
      }),
    ),
    agentChanges: memoize((root: string) => {
      const spans = session ? turnSpans(home, session) : [];
      if (spans.length === 0) return [];
      return withTreeFolders(home, (folders) => filesWrittenDuring(root, spans, folders)) ?? [];
    }),
    differencesFrom: memoize((checkout: string) => {
      const repository = repositoryOf(checkout);
      if (!repository || repository !== repositoryOf(workTree)) return [];
      const [there, here] = [present(checkout), present(workTree)];
      return (there && here && diffSnapshots(there, here, layout.treeCache(home))?.map(({ path }) => path)) ?? [];
    }),
  };
}

function repositoryOf(workTree: string): string | undefined {
  const directory = gitDirectory(workTree);
  return directory && realPath(commonDirectory(directory));
}

function relevantReceipts(viewpoint: Viewpoint, fingerprint: () => string | undefined): Receipt[] {
  const { home, workTree, session, subagent, unstored } = viewpoint;
  const ids = indexedIds(home, ['workTree', workTree], WINDOWS.workTree);
  const present = ids.length >= WINDOWS.workTree ? fingerprint() : undefined;
  if (present) ids.push(...indexedIds(home, ['state', workTree, present], WINDOWS.state));
  if (session) ids.push(...indexedIds(home, ['session', session], WINDOWS.session));
  const stored = [...new Set(ids)].flatMap((id) => attempt(home, 'store', () => readReceipt(home, id)) ?? []);
  const all = inOrder([...unstored, ...stored]);
  const relevant = all.filter((receipt) => receipt.workTree === workTree || (session && receipt.session === session));
  const isShared = ({ calls }: Receipt): boolean => calls.some((tag) => tag.endsWith(subagentSuffix(subagent)));
  return subagent ? relevant.map((receipt) => (isShared(receipt) ? { ...receipt, subagent } : receipt)) : relevant;
}
