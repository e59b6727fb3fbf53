import { statSync } from 'node:fs';
import { join } from 'node:path';
import { latestPerCheck } from '../gate/checks.js';
import { findWeakening } from '../gate/weakening.js';
import { readText, removeOnce } from '../receipts/files.js';
import { hasTests } from '../receipts/format.js';
import { layout } from '../receipts/layout.js';
import type { Receipt } from '../receipts/types.js';
import { readVersion } from '../tree/objects.js';
import { gatherEvidence } from './evidence.js';
import { firstTime } from './stops.js';
import type { Caller } from './types.js';

/** Says, once, if a run turned a red suite green by testing less. */
export function reportWeakening(caller: Caller, green: Receipt): string | undefined {
  const { home, session } = caller;
  const { workTree } = green;
  const evidence = gatherEvidence({ home, workTree, session, unstored: [] });
  const isRed = latestPerCheck(evidence.receipts.filter(evidence.isOwn)).some((run) => hasTests(run, 'failed'));
  if (!isRed) removeOnce(layout.redMark(home, session));
  const sentence = findWeakening(green, evidence, ({ path, before }) => ({
    before: before && readVersion(workTree, before),
    after: readIfFile(join(workTree, path)),
  }));
  return sentence && firstTime(caller, `weakening ${green.id}`) ? sentence : undefined;
}

function readIfFile(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readText(path) : undefined;
}
