import type { Judgement } from '../gate/types.js';

/** A shell call begins. */
export interface Start {
  kind: 'start';
  call: string;
  command: string;
  cwd: string;
  /** The conversation's own folder, if the call names another to run in. */
  sessionCwd?: string;
}

/** News of a call, which may come several times. A refused call did nothing. */
export interface Report {
  kind: 'report';
  call: string;
  state?: 'running' | 'finished' | 'interrupted' | 'refused';
  /** Of the whole command line, if the transcript has it. */
  status?: number;
  /** Adds to what was reported before, unless it `isWhole`. */
  output?: string;
  isWhole?: boolean;
}

export interface FileEdit {
  /** Absolute, or relative to the event's `cwd`. */
  path: string;
  action: 'write' | 'change' | 'delete';
  /** The text taken out and put in, by which a later edit is seen to undo this one. */
  swap?: [string, string];
  /** The file whose content it gets, as when a backup is put back. */
  copyOf?: string;
  /** Unlike an edit tool, the shell also writes to files that git ignores. */
  byShell?: boolean;
}

/** A tool changes files, unless its call is later reported as refused. */
export interface Edit {
  kind: 'edit';
  call: string;
  files: FileEdit[];
  cwd: string;
}

/** What a hook added to the model's context. Never a command's output. */
export interface HookContext {
  kind: 'context';
  text: string;
}

/** The agent writes to its reader. Parts with the same `message` belong together. */
export interface Say {
  kind: 'say';
  text: string;
  message?: string;
  cwd: string;
}

/** `tool`: the agent goes on working, so what it last said was not its reply. `pause`: it was. */
export interface Mark {
  kind: 'tool' | 'pause';
}

/** What a row of any agent's transcript can mean. */
export type Happening = Start | Report | Edit | HookContext | Say | Mark;

export interface Occasion {
  /** Milliseconds since the epoch. */
  time: number;
  model?: string;
  subagent?: string;
}

export type TranscriptEvent = Happening & Occasion;

export interface TranscriptHeader {
  /** The session, or the subagent if there is a parent. */
  id: string;
  parent?: string;
}

/** Whether replay wants news of a call that it was told of. A reader may skip the lines of the others. */
export type Follows = (call: string, subagent: string | undefined) => boolean;

/** Reads the rows of one file, in order. */
export interface RowReader {
  /** False for a line that cannot matter, which then is never decoded. */
  wants(line: Buffer): boolean;
  /** May throw on a row of the wrong shape, which counts as damaged. */
  read(row: unknown): TranscriptEvent[];
}

/** All that replay knows of an agent. */
export interface TranscriptFormat {
  agent: string;
  /** Where the user's own transcripts are. */
  search(env: NodeJS.ProcessEnv): FileSearch;
  /** Where the transcripts of this one's subagents may be. */
  searchNear(file: string): FileSearch;
  /** Undefined unless the row shows that its file is of this format. */
  identify(row: unknown): TranscriptHeader | undefined;
  createReader(transcript: Transcript, conversation: Conversation, follows: Follows): RowReader;
}

export interface FileSearch {
  folder: string;
  patterns: string[];
}

export interface Transcript extends TranscriptHeader {
  file: string;
  format: TranscriptFormat;
  bytes: number;
  modifiedAt: number;
}

/** A session's transcript and those of its subagents. */
export interface Conversation {
  agent: string;
  session: string;
  transcripts: Transcript[];
}

/** Filled in while reading. */
export interface ReadingLog {
  bytes: number;
  damagedLines: number;
  /** Files that were left out or cut short, by reason. */
  unread: Map<string, Set<string>>;
  onProgress?(): void;
}

/** What a replay finds. `hidden`: the line's exit status was not the check's. */
export type Finding = Occasion &
  (
    | { kind: 'claim'; judgement: Judgement; workTree: string }
    | { kind: 'check'; hidden: boolean }
    | { kind: 'unrecognised'; command: string }
  );
