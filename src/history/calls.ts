import { posix } from 'node:path';
import { observeChecks } from '../receipts/observe.js';
import { RECEIPT_FORMAT, type Receipt } from '../receipts/types.js';
import { settleCheck } from '../runners/settle.js';
import type { LocatedCheck, RunnerContext, SettledStep } from '../runners/types.js';
import { shortHash } from '../text/hash.js';
import { redactSecrets } from '../text/secrets.js';
import type { Effects } from './command-line.js';
import { revealedCheck } from './opaque.js';
import { isAbout, type ReceiptLine, recordedSteps } from './receipt-lines.js';
import type { Occasion, Report, Start } from './types.js';

/** Summaries come last. */
const OUTPUT_KEPT = 256 * 1024;

/** A check in a call, and where and on what it ran. */
export interface PlacedCheck {
  located: LocatedCheck;
  workTree: string;
  /** The journal's position when it began. */
  position: number;
  /** What our own hook said of it at the time. */
  recorded?: ReceiptLine;
}

/** A shell call that holds checks, as far as the transcript has told of it. */
export class CheckCall {
  private state: NonNullable<Report['state']> = 'running';
  private status: number | undefined;
  private output = '';
  private endedAt: number | undefined;
  private settled: Receipt[] | undefined;
  private isClosed = false;

  constructor(
    private readonly start: Start & Occasion,
    readonly effects: Effects,
    private readonly checks: PlacedCheck[],
    private readonly origin: { agent: string; session: string; runners: RunnerContext },
  ) {}

  report({ state, status, output, isWhole, time }: Report & Occasion): void {
    if (this.isClosed) return;
    this.state = state ?? this.state;
    this.status = status ?? this.status;
    if (state !== undefined && state !== 'running') this.endedAt = time;
    if (output) this.output = `${isWhole ? '' : this.output}${output}`.slice(-OUTPUT_KEPT);
    this.settled = undefined;
  }

  /** Takes the line if it is about a check of this call that has none yet. */
  accept(line: ReceiptLine, subagent: string | undefined): boolean {
    if (this.isClosed || subagent !== this.start.subagent) return false;
    const check = this.checks.find(({ located, recorded }) => !recorded && isAbout(line, located.check));
    if (!check) return false;
    check.recorded = line;
    this.settled = undefined;
    return true;
  }

  receipts(): Receipt[] {
    this.settled ??= this.state === 'refused' ? [] : this.settle();
    return this.settled;
  }

  /** Frees the output of a call that is over. Later news of it is ignored. */
  close(): void {
    if (this.state === 'running') return;
    this.receipts();
    this.output = '';
    this.isClosed = true;
  }

  private settle(): Receipt[] {
    const { status, output, state } = this;
    const ending = { status, output, interrupted: state === 'interrupted', trustOutput: state !== 'running' };
    const runs = observeChecks(this.effects.line, this.effects.checks, ending);
    const silentTasks = this.checks.filter(({ located }) => located.check.categories.length === 0);

    return this.checks.flatMap((placed, index) => {
      const { located, recorded } = placed;
      const run = runs.find((run) => run.located === located);
      // With other checks in the line, there is no telling whose output is whose.
      const ownsOutput = silentTasks.length === this.checks.length && placed === silentTasks[0];
      const revealed = ownsOutput ? revealedCheck(located, output, this.origin.runners) : undefined;
      const ownStatus = recorded?.exit ?? (located.decisive ? status : undefined);
      const steps = revealed ? settleCheck(revealed, { ...ending, status: ownStatus }) : run?.steps;
      if (!recorded) return steps ? { ...this.receiptOf(placed, index, steps), exit: run?.exit } : [];
      const receipt = this.receiptOf(placed, index, recordedSteps(recorded, revealed ?? located.check, steps));
      return { ...receipt, id: recorded.id, source: 'recorded', state: recorded.state, exit: recorded.exit };
    });
  }

  private receiptOf({ located, workTree, position }: PlacedCheck, index: number, steps: SettledStep[]): Receipt {
    const { call, time, subagent } = this.start;
    const { agent, session } = this.origin;
    return {
      format: RECEIPT_FORMAT,
      id: `h-${shortHash(`${session} ${call} ${index}`).slice(-6)}`,
      workTree,
      directory: located.directory,
      command: redactSecrets(located.check.command),
      source: 'observed',
      agent,
      session,
      subagent,
      calls: [call],
      state: this.state === 'refused' ? 'finished' : this.state,
      startedAt: time,
      endedAt: this.endedAt,
      steps,
      // An edit made while it ran comes later in the journal, and so makes it stale as it should.
      before: String(position),
      after: String(position),
      overlapped: false,
      sinks: this.effects.sinks.map((sink) => posix.relative(workTree, sink)),
    };
  }
}
