import type { Analysis, PathUse } from './risk/types.js';

/** From the most cautious to the least. */
export const MODES = ['off', 'review', 'auto'] as const;
export type Mode = (typeof MODES)[number];

export interface ApprovalSettings {
  mode: Mode;
  rejectOnDenylist: boolean;
  /** Approvals in a row that make a rule. 0: never. */
  learnAfter: number;
  dangerousPrefixes: string[];
  reviewer?: ReviewerSettings;
}

export interface ReviewerSettings {
  /** `host`: only the agent's own model service, where it offers one. */
  api: 'openai' | 'anthropic' | 'host';
  url?: string;
  model?: string;
  keyVariable?: string;
  timeoutSeconds?: number;
}

/** A tool call, in words that fit every agent. */
export type Action = { tool: string; cwd: string; leavesSandbox?: boolean } & Operation;

export type Operation =
  /** `isForeign`: not in the syntax of sh, so that it is read only for danger. */
  | { kind: 'shell'; command: string; isForeign?: boolean }
  | { kind: 'read'; paths: string[]; recursive?: boolean }
  | { kind: 'edit'; paths: string[] }
  | { kind: 'other'; input: unknown };

/** An action with all that the policy wants to know about it. */
export interface Subject extends Analysis {
  action: Action;
  paths: Place[];
  /** Equal for equal actions. May hold secrets, so only its signature is stored or shown. */
  text: string;
}

export interface Place extends PathUse {
  /** The files that `path` stands for once globs and symbolic links are followed. */
  targets: string[];
}

/** Where a program keeps its settings, and how they are changed. */
export interface SettingsMap {
  /** Absolute folders and files. */
  places: string[];
  /** Folders and files that hold settings wherever they are. */
  names: string[];
  /** Folders directly inside those that hold work, not settings. */
  workFolders: string[];
  /** The settings files themselves, to recognise them in a folder that only the shell knows. */
  files: string[];
  program: string;
  subcommands: string[];
}

/** Who asks. */
export interface Origin {
  /** STALEGREEN_HOME. */
  home: string;
  agent: string;
  session: string;
  /** The root of the conversation's work tree. */
  project: string;
}

export const RULE_KINDS = ['signature', 'prefix', 'path'] as const;

export interface Rule {
  id: string;
  list: 'allow' | 'deny';
  kind: (typeof RULE_KINDS)[number];
  pattern: string;
  /** Undefined for a global rule. */
  project?: string;
  source: 'command' | 'timeline' | 'suggestion' | 'learned';
  /** Made from calls that did not ask to leave a sandbox, so it allows none that does. */
  isConfined?: boolean;
  createdAt: number;
}

export const DECISIONS = ['allow', 'ask', 'deny'] as const;
export const DECIDERS = [
  'danger',
  'denylist',
  'settings',
  'agent',
  'unclear',
  'read-only',
  'allowlist',
  'mode',
  'reviewer',
  'fault',
] as const;

export interface Ruling {
  decision: (typeof DECISIONS)[number];
  by: (typeof DECIDERS)[number];
  reason: string;
  /** The id of the rule that decided. */
  rule?: string;
  tokens?: Tokens;
  /** A command prefix that the reviewer would put on the allowlist. */
  suggestion?: string;
}

export interface Tokens {
  input: number;
  output: number;
}

export interface Entry extends Ruling, Omit<Origin, 'home'> {
  id: string;
  at: number;
  tool: string;
  signature: string;
  leavesSandbox?: boolean;
  milliseconds: number;
  /** What the person made of a request that fell to them, if that is known. */
  person?: 'approved' | 'refused';
  /** The id of the rule that this approval completed. */
  learned?: string;
}

/** One plain model call. */
export type Model = (prompt: Prompt, signal: AbortSignal) => Promise<{ text: string; tokens?: Tokens }>;

export interface Prompt {
  system: string;
  user: string;
  maxTokens: number;
}
