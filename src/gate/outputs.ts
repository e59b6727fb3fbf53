import type { Receipt } from '../receipts/types.js';
import type { Change } from '../tree/types.js';
import { isArtefact, isSource } from './paths.js';
import type { Evidence } from './types.js';

/** For each path, the versions of it that checks produced. */
export type Outputs = Map<string, Set<string>>;

export function findOutputs(workTree: string, evidence: Evidence): Outputs {
  const outputs: Outputs = new Map();
  for (const receipt of evidence.receipts) {
    if (receipt.workTree !== workTree) continue;
    for (const change of changesDuring(receipt, evidence) ?? []) {
      if (!wasProduced(change, receipt, outputs)) continue;
      const versions = outputs.get(change.path) ?? new Set();
      for (const version of sidesOf(change)) versions.add(version);
      outputs.set(change.path, versions);
    }
  }
  return outputs;
}

/** Both sides must be known, so that an output which somebody then edited counts as an edit. */
export function isOutputChange(change: Change, outputs: Outputs): boolean {
  return sidesOf(change).every((version) => outputs.get(change.path)?.has(version));
}

/** Undefined if the tree changed in a way that is no longer known. */
export function changesDuring({ workTree, before, after }: Receipt, evidence: Evidence): Change[] | undefined {
  if (before === undefined || after === undefined || before === after) return [];
  return evidence.changesBetween(workTree, before, after);
}

function wasProduced({ path, before, tracked }: Change, receipt: Receipt, outputs: Outputs): boolean {
  if (receipt.overlapped && !isArtefact(path)) return false;
  if (before === undefined || outputs.get(path)?.has(before)) return true;
  return !tracked && !isSource(path);
}

function sidesOf({ before, after }: Change): string[] {
  return [before, after].filter((version) => version !== undefined);
}
