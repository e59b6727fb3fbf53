import type { Config } from '../config/types.js';
import type { Receipt } from '../receipts/types.js';
import type { SettledStep } from '../runners/types.js';
import type { Change } from '../tree/types.js';
import { isIgnored } from './ignore.js';
import { changesDuring, findOutputs, isOutputChange, type Outputs } from './outputs.js';
import { isArtefact, isProse, isScratch, isSource, isUpkeep } from './paths.js';
import type { Evidence, Judgement } from './types.js';

/** How a run stands to the present tree. `unplaced`: it has no fingerprint. `unreadable`: the tree has none. */
export interface Drift {
  kind: 'fresh' | 'stale' | 'unplaced' | 'unreadable';
  /** What makes it stale; empty if that is no longer known. */
  edits: Change[];
}

/** Whether a run still describes its work tree. Undefined if that cannot be known. */
export function freshnessOf(
  receipt: Receipt,
  evidence: Evidence,
  config: Config,
): { fresh: boolean; changed: string[] } | undefined {
  return describeDrift(new EditFinder(evidence, config).driftOf(receipt, receipt.steps)) ?? undefined;
}

export function describeDrift({ kind, edits }: Drift): Judgement['freshness'] {
  if (kind === 'unplaced' || kind === 'unreadable') return null;
  return { fresh: kind === 'fresh', changed: [...new Set(edits.map((edit) => edit.path))] };
}

/** Tells edits from the other differences between two trees, asking the evidence as little as it can. */
export class EditFinder {
  private readonly outputs = new Map<string, Outputs>();

  constructor(
    private readonly evidence: Evidence,
    private readonly config: Config,
  ) {}

  /** For `steps`, which are some or all of the receipt's. */
  driftOf(receipt: Receipt, steps: SettledStep[]): Drift {
    const ranOn = receipt.after ?? receipt.before;
    if (ranOn === undefined) return { kind: 'unplaced', edits: [] };
    const present = this.evidence.presentFingerprint(receipt.workTree);
    if (present === undefined) return { kind: 'unreadable', edits: [] };

    const changesItself = !receipt.overlapped && receipt.steps.some((step) => step.writes);
    const during = changesItself ? [] : changesDuring(receipt, this.evidence);
    const since = ranOn === present ? [] : this.evidence.changesBetween(receipt.workTree, ranOn, present);
    if (!during || !since) return { kind: 'stale', edits: [] };

    const readsProse = steps.some((step) => step.readsProse);
    // Linters and unread tasks may check any file, and many take their list of files from `.gitignore`.
    const readsUpkeep =
      readsProse || steps.some(({ categories }) => categories.length === 0 || categories.includes('lint'));
    const edits = [...during, ...since]
      .filter(({ path }) => (readsProse || !isProse(path)) && (readsUpkeep || !isUpkeep(path)))
      .filter((change) => this.isEdit(change, receipt.workTree));
    return { kind: edits.length === 0 ? 'fresh' : 'stale', edits };
  }

  agentChangedCode(): boolean {
    return this.codeChangedIn(this.evidence.workTree).length > 0;
  }

  /** A checkout that the agent did not work in, and that lacks its work here, shows only how things were before. */
  isBaseline(checkout: string): boolean {
    const { workTree, differencesFrom } = this.evidence;
    const differences = new Set(checkout === workTree ? [] : differencesFrom?.(checkout));
    const lacksWork = differences.size > 0 && this.codeChangedIn(workTree).some((path) => differences.has(path));
    return lacksWork && this.codeChangedIn(checkout).length === 0;
  }

  private codeChangedIn(workTree: string): string[] {
    const isNoCode = (path: string) => isProse(path) || isUpkeep(path) || isScratch(path) || isArtefact(path);
    return this.evidence
      .agentChanges(workTree)
      .filter((path) => !isNoCode(path) && !this.isSetAside(path, workTree) && !this.outputsIn(workTree).has(path));
  }

  private isEdit(change: Change, workTree: string): boolean {
    // `git add -A` tracks a new log along with the rest.
    const partOfProject = change.tracked && change.before !== undefined;
    if (!partOfProject && isScratch(change.path)) return false;
    return !this.isSetAside(change.path, workTree) && !isOutputChange(change, this.outputsIn(workTree));
  }

  private isSetAside(path: string, workTree: string): boolean {
    if (isIgnored(path, this.config.fingerprintIgnore)) return true;
    // A formatter's or a generator's output can be code.
    if (isSource(path)) return false;
    return this.evidence.receipts.some((receipt) => receipt.sinks.includes(path) && receipt.workTree === workTree);
  }

  private outputsIn(workTree: string): Outputs {
    const outputs = this.outputs.get(workTree) ?? findOutputs(workTree, this.evidence);
    this.outputs.set(workTree, outputs);
    return outputs;
  }
}
