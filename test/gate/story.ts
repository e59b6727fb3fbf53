import type { Claim, Disclosure } from '../../src/claims/types.js';
import { DEFAULT_CONFIG } from '../../src/config/defaults.js';
import type { Config } from '../../src/config/types.js';
import { judge } from '../../src/gate/judge.js';
import type { Evidence } from '../../src/gate/types.js';
import type { Receipt } from '../../src/receipts/types.js';
import type { SettledStep } from '../../src/runners/types.js';

export const ROOT = '/repo';
type Files = Record<string, string>;
type Edits = Record<string, string | undefined>;

const PROJECT: Files = { 'src/sum.js': 'sum', 'test/sum.test.js': 'adds', 'README.md': 'hello' };

export interface RunOptions extends Partial<SettledStep> {
  receipt?: Partial<Receipt>;
  /** What changes while it runs. */
  during?: Edits;
  /** For a composite. */
  steps?: Partial<SettledStep>[];
}

export const red = { outcome: 'failed' } as const;
export const lint = (runner: string): RunOptions => ({ runner, categories: ['lint'] });
export const counted = (passed: number, failed = 0, skipped = 0): RunOptions => ({
  counts: { passed, failed, skipped },
  outcome: failed > 0 ? 'failed' : 'passed',
});
export const admit = (problem: Disclosure['problem'], rest: Partial<Disclosure> = {}) => ({
  qualified: true,
  disclosures: [{ problem, text: '', subjects: [], ...rest }],
});

function claimOf(claim: Partial<Claim> = {}): Claim {
  const blank = { qualified: false, subjects: [], tools: [], disclosures: [] };
  return { category: 'test', text: 'All tests pass', scope: 'all', ...blank, ...claim };
}

/** A conversation on work trees that exist only in memory. */
export class Story {
  receipts: Receipt[] = [];
  config: Config = DEFAULT_CONFIG;
  diffs = 0;
  now = new Date(2026, 0, 5, 14, 2).getTime();
  private trees = new Map<string, Files>();
  private edited: string[] = [];
  private tracked: Set<string>;

  constructor(private project: Files = PROJECT) {
    this.tracked = new Set(Object.keys(project));
  }

  edit(edits: Edits = { 'src/sum.js': `edit ${this.edited.length}` }, workTree = ROOT) {
    if (workTree === ROOT) this.edited.push(...Object.keys(edits));
    return this.change(edits, workTree);
  }

  /** As `edit`, but not by the agent. */
  change(edits: Edits, workTree = ROOT) {
    this.trees.set(workTree, JSON.parse(JSON.stringify({ ...this.files(workTree), ...edits })));
    return this;
  }

  stage() {
    for (const path of Object.keys(this.files(ROOT))) this.tracked.add(path);
    return this;
  }

  run(command: string, ...options: RunOptions[]) {
    const { receipt = {}, during = {}, steps = [{}], ...common }: RunOptions = Object.assign({}, ...options);
    const workTree = receipt.workTree ?? ROOT;
    const directory = common.directory ?? workTree;
    const before = this.fingerprint(workTree);
    this.change(during, workTree);
    const lists = { implies: [], tasks: [], packages: [], filters: [], failures: [] };
    const flags = { writes: false, readsProse: false, decisive: true, unresolved: false };
    const step = {
      runner: 'vitest',
      categories: ['test'],
      outcome: 'passed',
      directory,
      ...lists,
      ...flags,
      ...common,
    };
    this.receipts.push({
      format: 1,
      id: `r-${this.receipts.length + 1}`,
      workTree,
      directory,
      command,
      source: 'recorded',
      session: 'ours',
      calls: [],
      state: 'finished',
      startedAt: this.now,
      endedAt: this.now,
      steps: steps.map((own) => ({ ...step, ...own }) as SettledStep),
      before,
      after: receipt.state === 'running' ? undefined : this.fingerprint(workTree),
      overlapped: false,
      sinks: [],
      ...receipt,
    });
    return this;
  }

  evidence(overrides: Partial<Evidence> = {}): Evidence {
    return {
      now: this.now,
      session: 'ours',
      workTree: ROOT,
      receipts: this.receipts,
      isOwn: (receipt) => receipt.session === 'ours',
      presentFingerprint: (workTree) => this.fingerprint(workTree),
      changesBetween: (_workTree, from, to) => {
        this.diffs += 1;
        const [before, after] = [from, to].map((state): Files => Object.fromEntries(JSON.parse(state)));
        return Object.keys({ ...before, ...after })
          .filter((path) => before[path] !== after[path])
          .map((path) => ({ path, before: before[path], after: after[path], tracked: this.tracked.has(path) }));
      },
      agentChanges: () => this.edited,
      ...overrides,
    };
  }

  judge(claim: Partial<Claim> = {}, overrides: Partial<Evidence> = {}) {
    return judge([claimOf(claim)], this.evidence(overrides), this.config)[0];
  }

  /** `STALE` when it blocks or is FRESH, else with the action: `STALE allow`. */
  verdict(claim: Partial<Claim> = {}, overrides: Partial<Evidence> = {}) {
    const { verdict, action } = this.judge(claim, overrides);
    return action === (verdict === 'FRESH' ? 'allow' : 'block') ? verdict : `${verdict} ${action}`;
  }

  fingerprint(workTree = ROOT) {
    return JSON.stringify(Object.entries(this.files(workTree)).sort());
  }

  private files(workTree: string) {
    return this.trees.get(workTree) ?? this.project;
  }
}
