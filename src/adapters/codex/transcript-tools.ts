import { unescape as percentDecode } from 'node:querystring';
import { resolvePath } from '../../history/paths.js';
import { objectIn, textOf } from '../../history/rows.js';
import type { Happening, Report } from '../../history/types.js';
import { quoteAll } from '../../shell/quote.js';
import { filesOfPatch } from './patch.js';
import { withoutPrelude } from './prefix.js';
import { type Action, actionsInCell, PATCH_START } from './transcript-cells.js';
import { type CommandResult, readCellResults, readResult, splitCellOutput } from './transcript-results.js';

/** A tool call or its answer, as the model sent or got it. */
export interface Item {
  type?: string;
  name?: string;
  call_id?: string;
  input?: string;
  arguments?: string;
  action?: Arguments;
  output?: unknown;
}

/** Codex's own record of a command, which only some versions keep. */
export interface Execution {
  id?: string;
  command?: string[];
  cwd?: string;
  status?: string;
  exit_code?: number;
  aggregated_output?: string;
}

interface Arguments {
  cmd?: string;
  command?: string | string[];
  workdir?: string;
  working_directory?: string;
  session_id?: number;
  cell_id?: string;
  input?: string;
}

/** A model's call whose answer has not come, or not all of it. */
interface Request {
  isCell: boolean;
  /** For each command or poll in it, the call that it is about, if known. */
  calls: (string | undefined)[];
  patches: string[];
  printed: string[];
}

const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'container.exec']);
const PATCH_FAILURE = /apply_patch verification failed|patch rejected|Failed to find|invalid patch|^aborted/i;
const KILLED = new Set([-1, 137]);

/** Follows each command through cells, waits and polls to its end. */
export class ToolCalls {
  private readonly requests = new Map<string, Request>();
  private readonly cells = new Map<string, Request>();
  private readonly callOfSession = new Map<string, string>();
  /** The commands of calls for which Codex's own record, which outranks what the model saw, may still come. */
  private readonly unrecorded = new Map<string, string>();
  private readonly announcedFiles = new Set<string>();
  private lastUnfinished: string | undefined;
  private serial = 0;

  called(item: Item, cwd: string): Happening[] {
    const args = item.action ?? objectIn<Arguments>(item.arguments) ?? {};
    const waitedFor = item.name === 'wait' ? this.cells.get(String(args.cell_id)) : undefined;
    const request = waitedFor ?? { isCell: item.name === 'exec', calls: [], patches: [], printed: [] };
    this.requests.set(textOf(item.call_id), request);
    const actions = request.isCell ? actionsInCell(textOf(item.input)) : directActions(item, args);
    return actions.flatMap((action) => this.begin(action, request, cwd));
  }

  /** Forgets a request whose answer cannot matter, such as the text of a file. False if it may. */
  dismiss(requestId: string, isFollowed: (call: string) => boolean): boolean {
    const request = this.requests.get(requestId);
    if (request && (request.patches.length > 0 || request.calls.some((call) => call && isFollowed(call)))) return false;
    this.requests.delete(requestId);
    this.announcedFiles.clear();
    this.lastUnfinished = request?.calls.at(-1) ?? this.lastUnfinished;
    return true;
  }

  answered({ call_id, output }: Item): Report[] {
    const request = this.requests.get(textOf(call_id));
    this.requests.delete(textOf(call_id));
    if (!request) return [];
    if (!request.isCell) return this.reportsOf(request, [readResult(textOf(output))], textOf(output));

    const { runningCell, parts } = splitCellOutput(output);
    request.printed.push(...parts);
    if (runningCell !== undefined) {
      this.cells.set(runningCell, request);
      return [];
    }
    const printed = request.printed.splice(0);
    return this.reportsOf(request, readCellResults(printed, request.calls.length), printed.join('\n'));
  }

  executed(
    { id, command = [], cwd, status, exit_code, aggregated_output }: Execution,
    sessionCwd: string,
  ): Happening[] {
    const script = withoutPrelude(scriptOf(command));
    const known = [...this.unrecorded].findLast(([, started]) => started === script)?.[0];
    const call = known ?? textOf(id);
    this.unrecorded.delete(call);
    const wasKilled = exit_code === undefined || KILLED.has(exit_code);
    const ending = wasKilled ? { state: 'interrupted' as const } : { state: 'finished' as const, status: exit_code };
    const report: Report = { kind: 'report', call, ...ending, output: textOf(aggregated_output), isWhole: true };
    if (status === 'declined') report.state = 'refused';
    if (known) return [report];
    const directory = cwd?.startsWith('file://') ? percentDecode(cwd.slice('file://'.length)) : textOf(cwd);
    return [{ kind: 'start', call, command: script, cwd: directory || sessionCwd, sessionCwd }, report];
  }

  /** A patch that a cell put together at run time is known only by this record of it. */
  patched(paths: string[], cwd: string): Happening[] {
    const unseen = paths.filter((path) => !this.announcedFiles.has(resolvePath(cwd, path)));
    return [{ kind: 'edit', call: this.newCall(), cwd, files: unseen.map((path) => ({ path, action: 'change' })) }];
  }

  private begin(action: Action, request: Request, cwd: string): Happening[] {
    if (action.kind === 'poll') {
      // A cell may have printed the session's id in a way that was not understood.
      request.calls.push(this.callOfSession.get(action.session) ?? this.lastUnfinished);
      return [];
    }
    const call = this.newCall();
    const directory = resolvePath(cwd, (action.kind === 'shell' && action.workdir) || '');
    const text = action.kind === 'shell' ? action.command : action.patch;
    if (action.kind === 'patch' || (/\bapply_?patch\b/.test(text) && text.includes(PATCH_START))) {
      const files = filesOfPatch(text);
      request.patches.push(call);
      for (const { path } of files) this.announcedFiles.add(resolvePath(directory, path));
      return [
        { kind: 'edit', call, cwd, files: files.map((file) => ({ ...file, path: resolvePath(directory, file.path) })) },
      ];
    }
    request.calls.push(call);
    this.unrecorded.set(call, text);
    return [{ kind: 'start', call, command: text, cwd: directory, sessionCwd: cwd }];
  }

  private reportsOf(request: Request, results: CommandResult[], answer: string): Report[] {
    this.announcedFiles.clear();
    const refusedPatches =
      request.patches.length > 0 && PATCH_FAILURE.test(answer.slice(0, 1000)) ? request.patches : [];
    const ofCommands = request.calls.flatMap((call, index): Report[] => {
      const result = results[index];
      if (call === undefined || !result || !this.unrecorded.has(call)) return [];
      const { output, status, session, refused } = result;
      if (session !== undefined) this.callOfSession.set(session, call);
      if (status === undefined) this.lastUnfinished = call;
      else this.unrecorded.delete(call);
      const state = refused ? 'refused' : session === undefined ? 'finished' : 'running';
      return [{ kind: 'report', call, state, status, output }];
    });
    return [...refusedPatches.map((call): Report => ({ kind: 'report', call, state: 'refused' })), ...ofCommands];
  }

  private newCall(): string {
    this.serial += 1;
    return String(this.serial);
  }
}

function directActions({ type, name = '', input }: Item, args: Arguments): Action[] {
  if (name === 'apply_patch') return [{ kind: 'patch', patch: textOf(input ?? args.input) }];
  if (name === 'write_stdin') return [{ kind: 'poll', session: String(args.session_id) }];
  if (!SHELL_TOOLS.has(name) && type !== 'local_shell_call') return [];
  const command = args.cmd ?? args.command;
  const workdir = textOf(args.workdir ?? args.working_directory);
  return [{ kind: 'shell', command: Array.isArray(command) ? scriptOf(command) : textOf(command), workdir }];
}

/** `bash -lc <script>`, or a program and its arguments. */
function scriptOf(argv: string[]): string {
  return /^-(?:l?c|Command)$/.test(argv.at(-2) ?? '') && /sh(?:ell)?(?:\.exe)?$/.test(argv[0] ?? '')
    ? textOf(argv.at(-1))
    : quoteAll(argv);
}
