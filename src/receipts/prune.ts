import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/types.js';
import { DAY, parseDuration } from '../text/duration.js';
import { pruneCache } from '../tree/cache.js';
import { listFolder, modifiedAt, touch } from './files.js';
import { layout } from './layout.js';

/** Removes what is older than the `prune` setting. Returns how many receipts went. */
export function pruneStore(home: string, config: Pick<Config, 'prune'>, now = Date.now()): number {
  const cutoff = now - keptFor(config);
  touch(layout.lastPrune(home));
  const removed = removeOlder(layout.receipts(home), cutoff);
  removeOlder(layout.indexes(home), cutoff);
  removeOlder(layout.snapshots(home), cutoff);
  removeOlder(layout.sessions(home), cutoff);
  removeOlder(layout.timeline(home), cutoff);
  removeOlder(layout.calls(home), now - DAY);
  removeOlder(layout.scratch(home), now - DAY);
  pruneCache(layout.treeCache(home), cutoff);
  return removed.filter((name) => name.endsWith('.json')).length;
}

/** At most once a day, since it has to look at every file. */
export function pruneIfDue(home: string, config: Pick<Config, 'prune'>): void {
  const sinceLast = Date.now() - (modifiedAt(layout.lastPrune(home)) ?? 0);
  if (sinceLast > Math.min(DAY, keptFor(config))) pruneStore(home, config);
}

function keptFor({ prune }: Pick<Config, 'prune'>): number {
  return parseDuration(prune) ?? Number.POSITIVE_INFINITY;
}

function removeOlder(folder: string, cutoff: number): string[] {
  const old = listFolder(folder).filter((name) => (modifiedAt(join(folder, name)) ?? cutoff) < cutoff);
  for (const name of old) rmSync(join(folder, name), { recursive: true, force: true });
  return old;
}
