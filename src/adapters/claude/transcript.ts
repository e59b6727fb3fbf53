import { basename, dirname, join } from 'node:path';
import glob from 'fast-glob';
import { holdsAny, textOf, timeOf } from '../../history/rows.js';
import type { Happening, RowReader, TranscriptEvent, TranscriptFormat } from '../../history/types.js';
import { claudeFolder } from './folder.js';
import { type Block, ToolCalls, type ToolResult } from './transcript-tools.js';

interface Row {
  type?: string;
  subtype?: string;
  sessionId?: string;
  agentId?: string;
  isSidechain?: boolean;
  isApiErrorMessage?: boolean;
  timestamp?: string;
  cwd?: string;
  message?: { id?: string; model?: string; content?: string | Block[]; stop_reason?: string };
  toolUseResult?: ToolResult;
  toolDenialKind?: string;
  attachment?: { type?: string; content?: unknown; prompt?: unknown };
  /** In a progress row: one row of a subagent's. */
  data?: { type?: string; agentId?: string; message?: Row };
}

const isToolResult = holdsAny('"tool_result"');
const isSubagentProgress = holdsAny('"agent_progress"');
const mayMatter = holdsAny(
  '"assistant"',
  '"user"',
  '"stop_hook_summary"',
  '"hook_additional_context"',
  '"queued_command"',
);
/** These repeat whole requests. */
const isRequestRecord = holdsAny('"api-request');
const isThinking = holdsAny('"type":"thinking"');
const speaksOrActs = holdsAny('"type":"text"', '"type":"tool_use"');
/** The keys that say what a row is come before its content. */
const HEAD_BYTES = 700;

export const claudeTranscripts: TranscriptFormat = {
  agent: 'claude',
  search: (env) => ({
    folder: join(claudeFolder(env), 'projects'),
    patterns: ['*/*.jsonl', '*/*/subagents/**/*.jsonl'],
  }),
  searchNear: (file) => ({
    folder: dirname(file),
    patterns: [`${glob.escapePath(basename(file, '.jsonl'))}/subagents/**/*.jsonl`, 'agent-*.jsonl'],
  }),
  identify(unknownRow) {
    const { type, message, sessionId, isSidechain, agentId } = unknownRow as Row;
    if ((type !== 'user' && type !== 'assistant') || typeof message !== 'object') return undefined;
    const session = textOf(sessionId) || 'unknown';
    return isSidechain && agentId ? { id: textOf(agentId), parent: session } : { id: session };
  },
  createReader: (_transcript, { transcripts }) => new ClaudeReader(transcripts.length === 1),
};

class ClaudeReader implements RowReader {
  private readonly tools = new ToolCalls();
  private cwd = '';

  /** Versions 2.1.x also copy a subagent's rows into its parent's file, which serves when its own file is gone. */
  constructor(private readonly readsProgress: boolean) {}

  wants(line: Buffer): boolean {
    const head = line.subarray(0, HEAD_BYTES);
    if (isRequestRecord(head) || (isThinking(head) && !speaksOrActs(line))) return false;
    if (!this.readsProgress && isSubagentProgress(line)) return false;
    return isToolResult(line) ? this.tools.awaits(line) : mayMatter(line);
  }

  read(unknownRow: unknown): TranscriptEvent[] {
    const outer = unknownRow as Row;
    const copied = outer.data?.type === 'agent_progress' ? outer.data : undefined;
    const row = copied?.message ?? outer;
    this.cwd = textOf(outer.cwd) || this.cwd;
    const subagent =
      textOf(copied?.agentId ?? outer.agentId) || (copied || outer.isSidechain ? 'sidechain' : undefined);
    const occasion = { time: timeOf(row.timestamp), model: textOf(row.message?.model) || undefined, subagent };
    // A subagent's report is not among the copied rows, so what it says there is only a remark.
    const happenings = this.happeningsIn(row).filter(({ kind }) => !copied || kind !== 'say');
    return happenings.map((happening) => Object.assign(happening, occasion));
  }

  private happeningsIn(row: Row): Happening[] {
    const { type, subtype, message, attachment } = row;
    const content = message?.content ?? [];
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    if (type === 'assistant') return row.isApiErrorMessage ? [] : this.assistantHappenings(row, blocks);
    if (type === 'user') {
      const results = blocks.filter((block) => block.type === 'tool_result');
      if (results.length === 0) return [{ kind: 'pause' }, ...this.tools.notified(textOf(blocks))];
      return results.flatMap((block) =>
        this.tools.answered(block, row.toolUseResult, row.toolDenialKind !== undefined),
      );
    }
    if (subtype === 'stop_hook_summary') return [{ kind: 'pause' }];
    if (attachment?.type === 'queued_command') return this.tools.notified(textOf(attachment.prompt));
    if (attachment?.type !== 'hook_additional_context') return [];
    return [attachment.content].flat().map((text) => ({ kind: 'context', text: textOf(text) }));
  }

  private assistantHappenings({ message }: Row, blocks: Block[]): Happening[] {
    const happenings = blocks.flatMap((block): Happening[] => {
      if (block.type === 'tool_use') return [{ kind: 'tool' }, ...this.tools.called(block, this.cwd)];
      return block.type === 'text'
        ? [{ kind: 'say', text: textOf(block.text), message: message?.id, cwd: this.cwd }]
        : [];
    });
    return message?.stop_reason === 'end_turn' ? [...happenings, { kind: 'pause' }] : happenings;
  }
}
