import { dirname, join } from 'node:path';
import { resolvePath } from '../../history/paths.js';
import { holdsAny, numberIn, objectIn, textOf, timeOf } from '../../history/rows.js';
import type { FileEdit, Happening, Report, RowReader, TranscriptEvent, TranscriptFormat } from '../../history/types.js';
import { directoryAfter } from './directory.js';
import { persistentEnding, wasShellReset } from './endings.js';
import { dshFolder } from './folder.js';

type Arguments = Record<string, unknown>;

interface Block {
  type?: string;
  toolCallId?: string;
  content?: unknown;
  isError?: boolean;
}

interface Data extends Block {
  callId?: string;
  subCallId?: string;
  name?: string;
  arguments?: string | Arguments;
  source?: { kind?: string; plugin?: string };
  header?: { tools?: { name?: string; parameters?: { properties?: object } }[] };
  message?: { content?: Block[]; source?: { model?: string } };
}

interface Row {
  type?: string;
  time?: number;
  data?: Data;
  id?: string;
  cwd?: string;
  createdAt?: number;
  origin?: string;
  parentSession?: string;
}

const LOGS = 'session.jsonl{,.zstd}';
/** A row's type comes first. */
const HEAD_BYTES = 40;
const mayMatter = holdsAny('"session"', '"tool/', '/message"', '"request/header"');

const EDIT_ACTIONS: Record<string, FileEdit['action']> = {
  write: 'write',
  create: 'write',
  edit: 'change',
  str_replace: 'change',
  insert: 'change',
};
const JOB_STARTED = /^started background job (\S+)/;
const JOB_NOTICE = /^background job (\S+) /;
const JOB_STATUS = /\[status: (\w+)(?:, exit code: (\d+))?/;
const EXIT_MARKER = /^\[exit code: (\d+)\]$/m;
const KILL_MARKER = /^\[(?:timed out after|killed by signal)/m;

export const dshTranscripts: TranscriptFormat = {
  agent: 'dsh',
  search: (env) => ({ folder: join(dshFolder(env), 'sessions'), patterns: [`*/*/${LOGS}`] }),
  searchNear: (file) => ({ folder: dirname(dirname(file)), patterns: [`*/${LOGS}`] }),
  identify(unknownRow) {
    const { type, id, createdAt, origin, parentSession } = unknownRow as Row;
    if (type !== 'session' || createdAt === undefined) return undefined;
    return { id: textOf(id), parent: origin === 'subagent' ? textOf(parentSession) : undefined };
  },
  createReader: () => new DshReader(),
};

class DshReader implements RowReader {
  /** For each open call, how its result is read. */
  private readonly awaited = new Map<string, (text: string, isError: boolean) => Report[]>();
  private readonly callOfJob = new Map<string, string>();
  private cwd = '';
  /** Where the persistent shell stands, if that is the kind of bash on offer. */
  private shellCwd: string | undefined;
  private createdAt = 0;
  private model: string | undefined;

  wants(line: Buffer): boolean {
    return mayMatter(line.subarray(0, HEAD_BYTES));
  }

  read(unknownRow: unknown): TranscriptEvent[] {
    const { type, data = {}, cwd, createdAt, time: timestamp } = unknownRow as Row;
    if (type === 'session') [this.cwd, this.createdAt] = [textOf(cwd), timeOf(createdAt)];
    const time = timeOf(timestamp);
    // A fork begins with a copy of its parent's rows.
    if (time < this.createdAt) return [];
    this.model = textOf(data.message?.source?.model) || this.model;
    return this.happeningsIn(type, data).map((happening) => Object.assign(happening, { time, model: this.model }));
  }

  private happeningsIn(type: string | undefined, data: Data): Happening[] {
    const blocks = data.message?.content ?? [];
    switch (type) {
      case 'assistant/message':
        if (blocks.some((block) => block.type === 'tool-call')) return [];
        return [
          { kind: 'say', text: textOf(blocks.filter((block) => block.type === 'text')), cwd: this.cwd },
          { kind: 'pause' },
        ];
      case 'request/header':
        this.shellCwd = offersPersistentBash(data) ? (this.shellCwd ?? this.cwd) : undefined;
        return [];
      case 'user/message':
        return data.source?.kind === 'plugin'
          ? this.pluginMessage(textOf(data.content), textOf(data.source.plugin))
          : [];
      case 'tool/call':
      case 'tool/code-dispatch-start':
        return this.called(textOf(data.callId ?? data.subCallId), data);
      case 'tool/result':
        return blocks.flatMap((block) => this.answered(textOf(block.toolCallId), block));
      case 'tool/code-dispatch': {
        const call = textOf(data.subCallId);
        return [...(this.awaited.has(call) ? [] : this.called(call, data)), ...this.answered(call, data)];
      }
      default:
        return [];
    }
  }

  private pluginMessage(text: string, plugin: string): Happening[] {
    if (plugin.includes('stalegreen')) return [{ kind: 'context', text }];
    const call = this.callOfJob.get(JOB_NOTICE.exec(text)?.[1] ?? '');
    return call ? [{ kind: 'report', call, ...jobEnding(text) }] : [];
  }

  private called(call: string, { name = '', arguments: given }: Data): Happening[] {
    const args = (typeof given === 'string' ? objectIn<Arguments>(given) : given) ?? {};
    if (name === 'bash' || name === 'pwsh') {
      const command = textOf(args.command);
      const cwd = this.shellCwd ?? resolvePath(this.cwd, textOf(args.workdir));
      if (this.shellCwd) this.shellCwd = resolvePath(cwd, directoryAfter(command));
      this.awaited.set(call, (text, isError) => this.shellReports(call, text, isError));
      return [{ kind: 'start', call, command, cwd, sessionCwd: this.cwd }];
    }
    const job = name === 'job_output' ? this.callOfJob.get(textOf(args.job_id)) : undefined;
    if (job)
      this.awaited.set(call, (output) => [{ kind: 'report', call: job, output, ...jobEnding(output.slice(-200)) }]);

    const verb = name === 'str_replace_editor' ? textOf(args.command) : name;
    const action = Object.hasOwn(EDIT_ACTIONS, verb) ? EDIT_ACTIONS[verb] : undefined;
    if (!action) return [];
    this.awaited.set(call, (_text, isError) => (isError ? [{ kind: 'report', call, state: 'refused' }] : []));
    const [taken, put] = [textOf(args.old_string ?? args.old_str), textOf(args.new_string ?? args.new_str)];
    const file: FileEdit = {
      path: textOf(args.file_path ?? args.path),
      action,
      swap: taken ? [taken, put] : undefined,
    };
    return [{ kind: 'edit', call, cwd: this.cwd, files: [file] }];
  }

  private answered(call: string, { content, isError = false }: Block): Report[] {
    const read = this.awaited.get(call);
    this.awaited.delete(call);
    return read?.(textOf(content), isError) ?? [];
  }

  private shellReports(call: string, output: string, isError: boolean): Report[] {
    if (this.shellCwd && wasShellReset({ isError, value: output })) this.shellCwd = this.cwd;
    if (isError) return [{ kind: 'report', call, state: 'refused' }];
    if (this.shellCwd) {
      const { status, interrupted } = persistentEnding(output);
      return [{ kind: 'report', call, state: interrupted ? 'interrupted' : 'finished', status, output }];
    }
    const job = JOB_STARTED.exec(output)?.[1];
    if (job !== undefined) {
      this.callOfJob.set(job, call);
      return [];
    }
    const markers = output.slice(-1000);
    if (KILL_MARKER.test(markers)) return [{ kind: 'report', call, state: 'interrupted', output }];
    return [{ kind: 'report', call, state: 'finished', status: numberIn(markers, EXIT_MARKER) ?? 0, output }];
  }
}

/** Both tools are named `bash`. The persistent one takes a command and nothing else. */
function offersPersistentBash({ header }: Data): boolean {
  const bash = header?.tools?.find(({ name }) => name === 'bash');
  return Object.keys(bash?.parameters?.properties ?? {}).join() === 'command';
}

function jobEnding(text: string): Pick<Report, 'state' | 'status'> {
  const [, state = 'running', status] = JOB_STATUS.exec(text) ?? [];
  if (status !== undefined) return { state: 'finished', status: Number(status) };
  return state === 'running' ? {} : { state: 'interrupted' };
}
