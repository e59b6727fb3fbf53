import { posix } from 'node:path';
import { findClaims } from '../claims/find.js';
import { LIMITS } from '../config/limits.js';
import type { Config } from '../config/types.js';
import { judge } from '../gate/judge.js';
import { isWithin } from '../gate/paths.js';
import type { Evidence } from '../gate/types.js';
import type { RunnerContext } from '../runners/types.js';
import { memoize } from '../text/memoize.js';
import { CheckCall, type PlacedCheck } from './calls.js';
import { effectsOf, onlyLooks } from './command-line.js';
import { readEvents } from './events.js';
import { Journal } from './journal.js';
import { resolvePath } from './paths.js';
import { receiptLinesIn } from './receipt-lines.js';
import type { Conversation, Finding, Occasion, ReadingLog, Say, Start, TranscriptEvent } from './types.js';

/** News of a call that is over comes soon or never, so older ones can let go of their output. */
const CALLS_KEPT_OPEN = 16;
const SHORT_COMMAND = 200;
const NESTED_WORK_TREE = /^.*?\/\.?worktrees\/[^/]+/;

/** Plays a conversation through the claim finder, the runner tables and the gate. Reads nothing but its transcripts. */
export function* replay(conversation: Conversation, config: Config, log: ReadingLog): Generator<Finding> {
  const state = new Replay(conversation, config);
  for (const event of readEvents(conversation, log, (call, subagent) => state.follows(call, subagent)))
    yield* state.take(event);
}

class Replay {
  private readonly journal = new Journal();
  private readonly calls = new Map<string, CheckCall>();
  private readonly recentCalls: CheckCall[] = [];
  /** Calls that read the file to which a check sent its output. */
  private readonly logReaders = new Map<string, CheckCall>();
  private readonly workTrees: string[] = [];
  private readonly runners: RunnerContext;
  /** Agents run the same few checks again and again. */
  private readonly effectsOfShortCommand = memoize((command: string, cwd: string) =>
    effectsOf(command, cwd, this.runners),
  );

  constructor(
    private readonly conversation: Conversation,
    private readonly config: Config,
  ) {
    this.runners = { config, readFiles: false };
  }

  take(event: TranscriptEvent): Finding[] {
    if (event.kind === 'start') return this.start({ ...event, call: callId(event) });
    if (event.kind === 'say') return this.judgeReply(event);
    if (event.kind === 'edit') {
      this.workTreeOf(event.cwd);
      for (const file of event.files)
        this.journal.add(callId(event), { ...file, path: resolvePath(event.cwd, file.path) });
    }
    if (event.kind === 'report') {
      if (event.state === 'refused') this.journal.refuse(callId(event));
      this.calls.get(callId(event))?.report(event);
      this.logReaders.get(callId(event))?.report({ ...event, state: undefined, status: undefined });
    }
    if (event.kind === 'context') {
      for (const line of receiptLinesIn(event.text))
        this.recentCalls.findLast((call) => call.accept(line, event.subagent));
    }
    return [];
  }

  /** Whether news of this call could change a verdict. */
  follows(call: string, subagent: string | undefined): boolean {
    const id = callId({ call, subagent });
    return this.calls.has(id) || this.logReaders.has(id) || this.journal.has(id);
  }

  private start(event: Start & Occasion): Finding[] {
    const { call, command, cwd, sessionCwd, time, model, subagent } = event;
    this.workTreeOf(sessionCwd ?? cwd);
    if (onlyLooks(command)) {
      this.noteLogReader(event);
      return [];
    }
    const directory = resolvePath(cwd);
    const effects =
      command.length < SHORT_COMMAND
        ? this.effectsOfShortCommand(command, directory)
        : effectsOf(command, directory, this.runners);
    const placed: PlacedCheck[] = [];
    for (const step of effects.sequence) {
      if ('path' in step) this.journal.add(call, step);
      else placed.push({ located: step, workTree: this.workTreeOf(step.directory), position: this.journal.position });
    }
    if (placed.length === 0) this.noteLogReader(event);
    else this.remember(call, new CheckCall(event, effects, placed, { ...this.conversation, runners: this.runners }));

    const checks = effects.checks.filter(({ check }) => check.categories.length > 0);
    return [
      ...checks.map(({ decisive }): Finding => ({ kind: 'check', hidden: !decisive, time, model, subagent })),
      ...effects.lookalikes.map((command): Finding => ({ kind: 'unrecognised', command, time, model, subagent })),
    ];
  }

  private remember(id: string, call: CheckCall): void {
    this.calls.set(id, call);
    this.recentCalls.push(call);
    if (this.recentCalls.length > CALLS_KEPT_OPEN) this.recentCalls.shift()?.close();
  }

  private noteLogReader({ call, command }: Start): void {
    const writer = this.recentCalls.findLast(({ effects }) =>
      effects.sinks.some((sink) => command.includes(posix.basename(sink))),
    );
    if (writer) this.logReaders.set(call, writer);
  }

  private judgeReply({ text, cwd, time, model, subagent }: Say & Occasion): Finding[] {
    const claims = text.length > LIMITS.messageLength ? [] : findClaims(text);
    if (claims.length === 0) return [];
    const workTree = this.workTreeOf(cwd);
    const { journal } = this;
    const evidence: Evidence = {
      now: time,
      session: this.conversation.session,
      subagent,
      workTree,
      receipts: [...this.calls.values()].flatMap((call) => call.receipts()),
      isOwn: () => true,
      presentFingerprint: () => String(journal.position),
      changesBetween: memoize((root: string, from: string, to: string) =>
        journal.changesBetween(root, Number(from), Number(to)),
      ),
      agentChanges: (root) => journal.changesBetween(root, 0, journal.position).map(({ path }) => path),
    };
    return judge(claims, evidence, this.config).map((judgement) => ({
      kind: 'claim',
      judgement,
      workTree,
      time,
      model,
      subagent,
    }));
  }

  /** With no disk to ask, a work tree is a folder in which the agent worked and that no earlier one holds. */
  private workTreeOf(folder: string): string {
    const directory = resolvePath(folder);
    const known = this.workTrees.find((root) => isWithin(root, directory));
    if (known === undefined) this.workTrees.push(directory);
    const root = known ?? directory;
    return root + (NESTED_WORK_TREE.exec(directory.slice(root.length))?.[0] ?? '');
  }
}

/** Some models number their calls from one in each subagent. */
function callId({ call, subagent }: { call: string; subagent?: string }): string {
  return subagent === undefined ? call : `${subagent}/${call}`;
}
