import type { Receipt } from '../receipts/types.js';
import type { Step } from '../runners/types.js';

/** The newest run of each distinct check. Takes and gives receipts oldest first. */
export function latestPerCheck(receipts: readonly Receipt[]): Receipt[] {
  const latest = new Map<string, Receipt>();
  for (const receipt of receipts) {
    if (receipt.steps.every((step) => step.outcome === 'not-run')) continue;
    const key = receipt.steps.map((step) => checkKey(receipt, step)).join('\n');
    latest.delete(key);
    latest.set(key, receipt);
  }
  return [...latest.values()];
}

/** Equal for two runs of the same check, whichever outer task or output flags they were started with. */
export function checkKey(receipt: Receipt, step: Step): string {
  const scope = [step.packages.toSorted(), step.suite, step.filters.toSorted()];
  return JSON.stringify([receipt.workTree, step.directory, step.runner, step.tasks.at(-1), step.categories, scope]);
}
