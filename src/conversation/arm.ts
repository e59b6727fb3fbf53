import { LIMITS } from '../config/limits.js';
import { loadConfig } from '../config/load.js';
import { attempt, logFault } from '../receipts/faults.js';
import { writeAtomically } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { spoolFolders } from '../receipts/spool.js';
import { diskFiles } from '../runners/files.js';
import { locateChecks } from '../runners/locate.js';
import type { LocatedCheck } from '../runners/types.js';
import { parseCommandLine } from '../shell/parse.js';
import { oneLine } from '../text/plain.js';
import { findWorkTree } from '../tree/git-layout.js';
import { warmCache } from '../tree/snapshot.js';
import { callScript, type Selector } from '../wrap/call-script.js';
import { expectedCalls, mayEditMeanwhile, sinksOf } from '../wrap/foresight.js';
import { notingGrounds } from '../wrap/grounds.js';
import type { RecordingPlan } from '../wrap/plan.js';
import { isShimmed, planShims, sourcedTexts } from '../wrap/shims.js';
import { saveCall, subagentSuffix } from './calls.js';
import { snapshotOf } from './snapshot.js';
import type { Caller, ShellCall } from './types.js';

/** The texts of the two files that would arm the same command again. */
export interface Repeat {
  pending: string;
  script: string;
}

export type Arming =
  | { kind: 'no-check' }
  | { kind: 'observed' }
  /** The command must be preceded by the prelude. */
  | { kind: 'armed'; repeat?: Repeat }
  | { kind: 'refused'; reason: string };

const PAST_LIMIT = {
  commandLength: `of over ${LIMITS.commandLength} characters`,
  nesting: `nested over ${LIMITS.nesting} levels deep`,
};

/**
 * Before a shell call: if it holds a check, prepares to record or observe it.
 * `select` says how the call's shell will know its script, or returns nothing if no prelude may run.
 */
export function armCall(caller: Caller, call: ShellCall, select: () => Selector | undefined): Arming {
  const { home, agent, session, subagent, cwd, project } = caller;
  const { config } = loadConfig(home, cwd);
  const line = parseCommandLine(call.command);
  if (line.limit) logFault(home, 'limit', `let a command ${PAST_LIMIT[line.limit]} through unread`);
  const { files, grounds } = notingGrounds(diskFiles());
  const checks = locateChecks(line, { cwd, config, files, env: process.env });
  const [first] = checks;
  if (!first) return { kind: 'no-check' };

  // Node on Windows can use neither FIFOs nor a shell's scripts.
  const selector = config.mode === 'off' || process.platform === 'win32' ? undefined : select();
  const shims = selector ? planShims(line, checks, sourcedTexts(line, cwd, diskFiles())) : [];
  const observed = checks.filter((check) => !isShimmed(check, shims));
  const masked = observed.find(({ decisive, check }) => !decisive && check.categories.length > 0);
  if (masked && config.mode === 'strict') return { kind: 'refused', reason: refusal(masked) };

  const workTree = findWorkTree((observed[0] ?? first).directory, project);
  attempt(home, 'fingerprint', () => warmCache(workTree, layout.treeCache(home)));
  const snapshot = observed.length > 0 ? snapshotOf(home, workTree) : undefined;
  const sinks = sinksOf(line, checks, cwd);
  const before = snapshot && { workTree, snapshot };
  const coverage = { isShimmed: observed.length === 0, checks: checks.length };
  const pending = { command: call.command, cwd, subagent, sinks, before, ...coverage };
  saveCall(caller, { ...pending, id: call.id, armedAt: Date.now() });
  if (!selector || shims.length === 0) return { kind: 'observed' };

  const { ignoreCommands, extraRunners, tailLines, maxLogBytes } = config;
  const plan: RecordingPlan = {
    home,
    project,
    spools: spoolFolders(home, findWorkTree(cwd, project), caller.temporaryFolders),
    mailbox: caller.mailbox,
    config: { ignoreCommands, extraRunners, tailLines, maxLogBytes },
    caller: { agent, session, subagent },
    expected: expectedCalls(checks, cwd, grounds),
    sinks,
    concurrent: mayEditMeanwhile(line, checks),
    shimsForNote: pending.isShimmed ? shims.length : undefined,
  };
  const script = callScript({ tagSuffix: subagentSuffix(subagent), command: call.command, selector, plan, shims });
  writeAtomically(`${layout.call(home, session, call.id)}.sh`, script);

  // Tasks may be redefined by next time. The recorder then reads them anew, so each that could be a check needs its shim.
  const isRepeatable =
    pending.isShimmed &&
    locateChecks(line, { cwd, config, readFiles: false }).every((check) => isShimmed(check, shims));
  return { kind: 'armed', repeat: isRepeatable ? { pending: JSON.stringify(pending), script } : undefined };
}

function refusal({ check }: LocatedCheck): string {
  const command = oneLine(check.command, 120);
  return `stalegreen: the exit status of \`${command}\` would be hidden here. Run it as a command of its own, with no pipe.`;
}
