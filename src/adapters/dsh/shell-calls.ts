import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { CallEnding, Caller, ShellCall } from '../../conversation/types.js';
import { textAt } from '../protocol.js';
import { callerOf } from './caller.js';
import { callEnding, jobEnding, startedJob, wasShellReset } from './endings.js';
import { guarded } from './guard.js';
import type { Agent, Execution, ToolResult } from './host.js';
import { withPrelude } from './prefix.js';
import { isShellIdle } from './terminal.js';
import type { Plugin, ShellRequest } from './types.js';

interface OpenCall {
  agent: Agent;
  caller: Caller;
  call: ShellCall;
  request: ShellRequest;
  hasCheck: boolean;
  refusal?: string;
  /** What to run in place of the model's command. */
  replacement?: string;
}

/** Where each agent's persistent shell has moved to. */
const directories = new WeakMap<Agent, string>();

/** Records the checks in shell calls. This stage comes after approval, so rules and people see the model's own text. */
export function watchShellCalls(plugin: Plugin): void {
  plugin.ctx.on('tools/execute', async (execution, next) => {
    const open = await guarded(plugin.home, 'before-shell', () => openCall(plugin, execution));
    if (!open) return next();
    if (open.refusal) return refusal(open.refusal);
    const result = await runAs(open.replacement, execution, next);
    await guarded(plugin.home, 'after-shell', () => finishCall(plugin, open, result, execution.signal));
    return result;
  });
}

async function openCall(plugin: Plugin, execution: Execution): Promise<OpenCall | undefined> {
  const { agent } = execution;
  const request = agent && shellRequest(plugin, execution, agent);
  if (!agent || !request) return undefined;
  const caller = { ...callerOf(plugin, agent.session), cwd: directoryOf(agent, request) };
  // The model names its own calls, and two subagents may choose the same name.
  const call = { id: randomUUID(), command: request.command };

  void plugin.core.run('markTurn', caller, true);
  const arming = await plugin.core.run('armCall', caller, call, request.shell !== 'powershell');
  return {
    agent,
    caller,
    call,
    request,
    hasCheck: arming?.kind === 'armed' || arming?.kind === 'observed',
    refusal: arming?.kind === 'refused' ? arming.reason : undefined,
    replacement: arming?.kind === 'armed' ? withPrelude(plugin.home, call.id, request) : undefined,
  };
}

/** Where a call starts. */
export function directoryOf(agent: Agent, request: ShellRequest | undefined): string {
  const directory = request?.shell === 'persistent' ? directories.get(agent) : request?.workdir;
  return resolve(agent.session.header.cwd ?? '.', directory ?? '.');
}

export function shellRequest(
  { ctx }: Plugin,
  { name, arguments: args }: Execution,
  agent: Agent,
): ShellRequest | undefined {
  const [command, workdir] = [textAt(args, 'command'), textAt(args, 'workdir')];
  if (command === undefined) return undefined;
  // PowerShell's lists and pipes read like a shell's; its paths do not.
  if (name === 'pwsh') return { command: command.replaceAll('\\', '/'), workdir, shell: 'powershell' };
  if (name !== 'bash') return undefined;
  // Both tools have this name. Only the persistent one answers with plain text.
  const isPersistent = ctx.get('tools')?.get(name, agent)?.output?.schema?.type === 'string';
  return { command, workdir, shell: isPersistent ? 'persistent' : 'fresh' };
}

/** Outside DSH's contract. Should a version freeze or ignore this, no recorder runs and the call is observed. */
async function runAs(
  command: string | undefined,
  execution: Execution,
  next: () => Promise<ToolResult>,
): Promise<ToolResult> {
  if (command === undefined) return next();
  const original = execution.arguments as object;
  Reflect.set(execution, 'arguments', { ...original, command });
  try {
    return await next();
  } finally {
    Reflect.set(execution, 'arguments', original);
  }
}

async function finishCall(plugin: Plugin, open: OpenCall, result: ToolResult, signal: AbortSignal): Promise<void> {
  const { core, notes, jobs } = plugin;
  const { agent, caller, call } = open;
  if (open.request.shell === 'persistent') await followDirectory(plugin, open, result);
  if (!open.hasCheck) return;
  // Any error but a cancellation is a refusal: the command did not run.
  if (result.isError && !signal.aborted) return void core.run('closeCall', caller, call.id);

  const collect = (ending: CallEnding): void => notes.add(agent, core.run('collectCall', caller, call, ending));
  const jobId = startedJob(result);
  if (jobId)
    return jobs.follow(jobId, { owner: agent, command: call.command, onEnd: (job) => collect(jobEnding(job)) });
  const ending = callEnding(result);
  const goesOn = open.request.shell === 'persistent' && ending.status === 0 && !isShellIdle(plugin.ctx, agent);
  if (goesOn) jobs.followInShell(agent, call.command);
  collect(goesOn ? 'background' : ending);
}

async function followDirectory({ core }: Plugin, { agent, caller, call }: OpenCall, result: ToolResult): Promise<void> {
  const directory = wasShellReset(result) ? undefined : await core.run('directoryAfter', call.command, caller.cwd);
  directories.set(agent, directory ?? caller.project);
}

function refusal(message: string): ToolResult {
  return { isError: true, error: { message }, content: [{ type: 'text', text: `Error: ${message}` }] };
}
