import { readFileSync, writeFileSync } from 'node:fs';
import { LIMITS } from '../config/limits.js';
import { isRecord } from '../config/validate.js';
import type { CallEnding, Caller, ShellCall } from '../conversation/types.js';
import { attemptAsync } from '../receipts/faults.js';
import { tryParse } from '../text/quietly.js';
import type { Selector } from '../wrap/call-script.js';

/** A hook's JSON input. Claude Code defined the format, and Codex follows it. */
export type Payload = Record<string, unknown>;

/** Where two agents that speak the protocol differ. */
export interface HookAdapter {
  identify(payload: Payload): Pick<Caller, 'turn' | 'project' | 'temporaryFolders'>;
  /** The command as the model wrote it, in shell syntax. */
  command(payload: Payload, home: string): string;
  /** How the call's shell will know its script. Undefined if no prelude may run before this call. */
  selector(payload: Payload, caller: Caller, call: ShellCall): Selector | undefined;
  /** The output that puts the prelude before a call, if it takes any. */
  rewrite?(caller: Caller, call: ShellCall): object;
  ending(payload: Payload): CallEnding;
}

export interface HookEvent {
  payload: Payload;
  caller: Caller;
  adapter: HookAdapter;
}

export interface HookOutput {
  decision?: 'block';
  reason?: string;
  systemMessage?: string;
  terminalSequence?: string;
  hookSpecificOutput?: object;
}

/** Answers the payload on stdin, as `node <hook>.cjs <home> <agent>`. A fault is logged and answers nothing. */
export async function runHook(
  name: string,
  adapters: Record<string, HookAdapter>,
  handle: (event: HookEvent) => HookOutput | Promise<HookOutput>,
): Promise<never> {
  const [home = '', agent = ''] = process.argv.slice(2);
  await attemptAsync(home, `${agent} ${name}`, async () => {
    const adapter = adapters[agent];
    if (!adapter) throw new Error(`unknown agent "${agent}"`);
    const payload = readPayload();
    const [session, cwd] = [required(payload, 'session_id'), required(payload, 'cwd')];
    const caller = { home, agent, session, cwd, subagent: textAt(payload, 'agent_id'), ...adapter.identify(payload) };
    const output = JSON.stringify(await handle({ payload, caller, adapter }));
    if (output !== '{}') writeFileSync(1, output);
  });
  process.exit(0);
}

export function shellCall({ payload, caller, adapter }: HookEvent): ShellCall {
  return { id: required(payload, 'tool_use_id'), command: adapter.command(payload, caller.home) };
}

export function textAt(value: unknown, key: string): string | undefined {
  const found = isRecord(value) ? value[key] : undefined;
  return typeof found === 'string' ? found : undefined;
}

export function required(value: unknown, key: string): string {
  const found = textAt(value, key);
  if (found === undefined) throw new Error(`the payload has no text "${key}"`);
  return found;
}

function readPayload(): Payload {
  const bytes = readFileSync(0);
  if (bytes.length >= LIMITS.payloadBytes)
    throw new Error(`let a payload of over ${LIMITS.payloadBytes} bytes through unread`);
  const payload = tryParse(bytes.toString());
  if (!isRecord(payload)) throw new Error(`the payload (${bytes.length} bytes) is not a JSON object`);
  return payload;
}
