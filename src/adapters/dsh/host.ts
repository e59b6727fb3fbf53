// The part of DSH's plugin interface that is used here. Its own packages cannot be imported from where a plugin lives.

export interface ContentBlock {
  type: string;
  text?: string;
}

export interface Message {
  id: string;
  role: 'user';
  content: ContentBlock[];
  source: { kind: 'plugin'; plugin: string; form: 'notice'; summary: string };
}

export interface SessionEvent {
  type: string;
  data: {
    turn?: number;
    source?: { kind: string; plugin?: string };
    content?: ContentBlock[];
    message?: { content: ContentBlock[] };
  };
}

export interface Session {
  header: { id: string; cwd?: string; origin?: 'subagent'; parentSession?: string };
  events: readonly SessionEvent[];
  append(type: 'user/message', message: Message, options: { surfaceOp: 'append' }): void;
  requestHeader?(): { config: { provider: string; model: string } } | undefined;
}

export interface Agent {
  session: Session;
  steer(message: Message): void;
}

export interface Execution {
  callId: string;
  name: string;
  arguments: unknown;
  agent?: Agent;
  signal: AbortSignal;
}

export interface ToolResult {
  isError: boolean;
  content: ContentBlock[];
  value?: unknown;
  error?: { message: string };
}

export interface ResultDecision {
  kind: string;
  additionalContexts?: Message[];
}

export interface Job {
  id: string;
  label: string;
  status: string;
  detail?: string;
}

export type CallDecision = { kind: 'allow' } | { kind: 'ask' | 'deny'; reason?: string };

export interface ApprovalRequest {
  agent: Agent;
  toolName: string;
  callId?: string;
  reason?: string;
  signal?: AbortSignal;
}

export type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable';

export interface PermissionPresets {
  /** Private to DSH, so it may be gone in another version. */
  presets: Record<string, { sandbox: string; approval: string }>;
  current(events: Session['events']): string;
  set(session: Session, name: string): void;
}

export interface Tool {
  name: string;
  description: string;
  parameters: object;
  output: { schema: { type?: string }; render(input: unknown, value: unknown): ContentBlock[] };
  execute(input: unknown, execution: Execution): Promise<unknown>;
}

export interface ModelCall {
  provider: string;
  model: string;
  system: string;
  messages: Message[];
  maxTokens: number;
  reasoningEffort?: string;
  signal: AbortSignal;
}

export type ModelChunk =
  | { type: 'text-delta'; text: string }
  | {
      type: 'usage';
      usage: { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number };
    }
  | { type: 'finish'; reason: { kind: string; failure?: { message: string } } };

export interface Events {
  'session/created'(session: Session): void;
  'session/event'(session: Session, event: SessionEvent): void;
  'tools/pre-execute'(execution: Execution, next: () => Promise<CallDecision>): Promise<CallDecision>;
  'approval/request'(request: ApprovalRequest, next: () => Promise<ApprovalOutcome>): Promise<ApprovalOutcome>;
  'tools/execute'(execution: Execution, next: () => Promise<ToolResult>): Promise<ToolResult>;
  'tools/post-execute'(
    execution: Execution,
    result: ToolResult,
    next: () => Promise<ResultDecision>,
  ): Promise<ResultDecision>;
  'tools/result'(execution: Execution): void;
  'agent/turn-stopping'(stop: { agent: Agent; turn: number }): Promise<void>;
}

export interface Services {
  /** A preset keeps some services to itself. */
  agentPresets: { serviceFor<Name extends keyof Services>(agent: Agent, name: Name): Services[Name] | undefined };
  terminals: {
    list(owner: Agent): { sessionId: string }[];
    /** `offset` counts lines from the end. */
    read(owner: Agent, id: string, page: { offset: number; count: number }): { text: string };
  };
  agents: { get(id: string): Agent | undefined };
  tools: { get(name: string, agent: Agent): Partial<Tool> | undefined; register(tool: Tool): () => void };
  permissionPresets: PermissionPresets;
  llm: {
    resolveModelInfo(
      provider: string,
      model: string,
      signal: AbortSignal,
    ): Promise<{ reasoning?: { efforts: { id: string }[] } }>;
    stream(call: ModelCall): AsyncIterable<ModelChunk>;
  };
  connection: {
    rpc: {
      handle(
        channel: string,
        respond: (endpoint: string, payload: unknown) => Promise<object>,
        options: { authority: 'loopback' },
      ): void;
    };
  };
  jobs: {
    get(id: string, owner: Agent): Job;
    onJobDone(listener: (job: Job) => void): void;
    /** Private to DSH, so it may be gone in another version. */
    store?: Map<string, Job>;
  };
}

export interface Context {
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): void;
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  /** Calls back once the services exist. A top-level `inject` would keep a profile without them from booting. */
  inject<Name extends keyof Services>(names: Name[], use: (scope: Context & Pick<Services, Name>) => void): void;
  /** The function that `start` returns is called when the plugin is unloaded. */
  effect(start: () => () => void): void;
}
