import { dirname } from 'node:path';
import { textOf, timeOf } from '../../history/rows.js';
import type {
  Follows,
  Happening,
  RowReader,
  Transcript,
  TranscriptEvent,
  TranscriptFormat,
} from '../../history/types.js';
import { codexFolder } from './folder.js';
import { type Execution, type Item, ToolCalls } from './transcript-tools.js';

interface Payload extends Item, Execution {
  id?: string;
  role?: string;
  phase?: string;
  content?: unknown;
  message?: string;
  model?: string;
  turn_id?: string;
  success?: boolean;
  changes?: object;
  item?: Payload;
  parent_thread_id?: string;
  forked_from_id?: string;
  source?: { subagent?: { thread_spawn?: { parent_thread_id?: string } } };
}

/** The earliest rollouts have no envelope: a row is its own payload. */
interface Row extends Payload {
  timestamp?: string;
  instructions?: unknown;
  payload?: Payload;
}

const ROLLOUTS = 'rollout-*.jsonl{,.zst}';
/** A row's type, its payload's type and the call's id come first. */
const HEAD_BYTES = 280;
const NOISE = /"type":"(?:token_|reasoning"|agent_reasoning|world_state"|compacted"|additional_tools")/;
const ANSWER = /_call_output",(?:"id":"[^"]*",)?"call_id":"([^"]+)"/;
const PAUSES = new Set(['task_complete', 'task_started', 'user_message', 'turn_aborted']);

export const codexTranscripts: TranscriptFormat = {
  agent: 'codex',
  search: (env) => ({ folder: codexFolder(env), patterns: [`{sessions,archived_sessions}/**/${ROLLOUTS}`] }),
  // A subagent may start on a later day, which has a folder of its own.
  searchNear: (file) => {
    const isInDayFolder = /[/\\]\d\d[/\\]\d\d$/.test(dirname(file));
    return isInDayFolder
      ? { folder: dirname(dirname(file)), patterns: [`*/${ROLLOUTS}`] }
      : { folder: dirname(file), patterns: [ROLLOUTS] };
  },
  identify(unknownRow) {
    const row = unknownRow as Row;
    if (row.type === undefined && row.id && 'instructions' in row) return { id: textOf(row.id) };
    if (row.type === 'response_item' || row.type === 'turn_context') return { id: 'unknown' };
    if (row.type !== 'session_meta') return undefined;
    const { id, parent_thread_id, source } = row.payload ?? {};
    return {
      id: textOf(id),
      parent: textOf(parent_thread_id ?? source?.subagent?.thread_spawn?.parent_thread_id) || undefined,
    };
  },
  createReader: (transcript, _conversation, follows) => new CodexReader(transcript, follows),
};

class CodexReader implements RowReader {
  private readonly tools = new ToolCalls();
  private cwd = '';
  private model: string | undefined;
  private time = 0;
  private hasHeader = false;
  /** A fork begins with a copy of the rows of the thread that it came from. */
  private isInherited = false;

  constructor(
    private readonly transcript: Transcript,
    private readonly follows: Follows,
  ) {}

  wants(line: Buffer): boolean {
    const head = line.toString('latin1', 0, HEAD_BYTES);
    if (NOISE.test(head)) return false;
    const answered = ANSWER.exec(head)?.[1];
    const subagent = this.transcript.parent === undefined ? undefined : this.transcript.id;
    return answered === undefined || !this.tools.dismiss(answered, (call) => this.follows(call, subagent));
  }

  read(unknownRow: unknown): TranscriptEvent[] {
    const row = unknownRow as Row;
    const payload = row.payload ?? row;
    this.time = timeOf(row.timestamp) || this.time;
    this.followThread(row.type, payload);
    if (this.isInherited && this.transcript.parent !== undefined) return [];
    const happenings = row.type === 'event_msg' ? this.eventHappenings(payload) : this.itemHappenings(payload);
    return happenings
      .filter(({ kind }) => !this.isInherited || kind !== 'say')
      .map((happening) => Object.assign(happening, { time: this.time, model: this.model }));
  }

  private followThread(type: string | undefined, payload: Payload): void {
    if (type === 'session_meta' || type === 'turn_context') {
      this.cwd = textOf(payload.cwd) || this.cwd;
      this.model = textOf(payload.model) || this.model;
    }
    if (type === 'session_meta') {
      if (this.hasHeader && payload.id !== this.transcript.id) this.isInherited = true;
      this.hasHeader = true;
    }
    // Ids are UUIDs of version 7, which sort by time: the thread's own turns are younger than it.
    if (payload.type === 'task_started' && textOf(payload.turn_id) >= this.transcript.id) this.isInherited = false;
  }

  /** What Codex itself saw happen. */
  private eventHappenings(payload: Payload): Happening[] {
    const event = payload.type === 'item_completed' ? (payload.item ?? {}) : payload;
    const { type = '' } = event;
    if (PAUSES.has(type)) return [{ kind: 'pause' }];
    if (type === 'agent_message') return this.said(textOf(event.message), event.phase);
    if (type === 'CommandExecution' || type === 'exec_command_end') return this.tools.executed(event, this.cwd);
    const isPatched =
      (type === 'FileChange' && event.status === 'completed') || (type === 'patch_apply_end' && event.success);
    return isPatched ? this.tools.patched(Object.keys(event.changes ?? {}), this.cwd) : [];
  }

  /** What the model saw and said. */
  private itemHappenings(item: Payload): Happening[] {
    const { type = '', role } = item;
    if (type.endsWith('_call')) return [{ kind: 'tool' }, ...this.tools.called(item, this.cwd)];
    if (type.endsWith('_call_output')) return this.tools.answered(item);
    if (type !== 'message') return [];
    const text = textOf(item.content);
    if (role === 'assistant') return this.said(text, item.phase);
    if (role === 'developer') return [{ kind: 'context', text }];
    this.cwd ||= /<cwd>([^<]+)/.exec(text)?.[1] ?? '';
    return [{ kind: 'pause' }];
  }

  private said(text: string, phase: string | undefined): Happening[] {
    return phase === 'commentary' ? [] : [{ kind: 'say', text, cwd: this.cwd }];
  }
}
