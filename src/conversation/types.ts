import type { Ending } from '../runners/types.js';

/** Who an event comes from, in words that fit every agent. */
export interface Caller {
  /** STALEGREEN_HOME. */
  home: string;
  agent: string;
  session: string;
  turn: string;
  subagent?: string;
  cwd: string;
  /** Where the conversation began: the work tree if `cwd` is outside git. */
  project: string;
  /** Where this agent's sandbox lets a command write, beyond the usual temporary folders. */
  temporaryFolders: string[];
  /** The socket on which this agent's hooks take runs, if they stay alive to listen. */
  mailbox?: string;
}

export interface ShellCall {
  id: string;
  command: string;
}

/** `background`: the agent was answered, but the command goes on. */
export type CallEnding = Omit<Ending, 'trustOutput'> | 'background';

export interface TurnEnd {
  message: string;
  /** This stop follows a block in the same turn. */
  continued: boolean;
  /** Commands that the agent knows to be running still. */
  runningCommands: string[];
  /** When handling began. A block recorded since then is the same event, answered through another install route. */
  receivedAt: number;
}

export interface Reply {
  /** For the agent to read. At the end of a turn, it sends the agent back. */
  toAgent?: string;
  toPerson?: string;
}
