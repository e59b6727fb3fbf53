import { fstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import { attempt, attemptAsync } from '../receipts/faults.js';
import { modifiedAt, writeAtomically } from '../receipts/files.js';
import { makeReceipt, newReceiptId, type ReceiptFields, sinksWithin, unsettled } from '../receipts/format.js';
import { layout } from '../receipts/layout.js';
import { isTemporary, SPOOLED } from '../receipts/spool.js';
import { type Run, saveRun } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { settleCheck } from '../runners/settle.js';
import type { Check } from '../runners/types.js';
import { findWorkTree } from '../tree/git-layout.js';
import { takeSnapshot } from '../tree/snapshot.js';
import type { Snapshot } from '../tree/types.js';
import { type Exit, type Invocation, launch } from './launch.js';
import { OutputLog } from './output-log.js';
import type { RecordingPlan } from './plan.js';
import { openRelay, type Relay } from './relay.js';
import { closeWorkspace, openWorkspace, type Workspace } from './workspace.js';

export interface Request {
  check: Check;
  invocation: Invocation;
  plan: RecordingPlan;
  calls: string[];
  /** Log the output even on a terminal, at the price of the runner no longer seeing one. */
  captureTerminal: boolean;
}

export interface Recording {
  receipt: Receipt;
  output: string;
  /** False if the run waits in a spool for a hook to collect it. */
  isStored: boolean;
}

interface Recorder {
  stdout?: number;
  stderr?: number;
  finish(exit: Exit): Promise<Recording>;
}

/** Runs a check and keeps a receipt. The check runs even if nothing else works. */
export async function record(request: Request): Promise<{ exit: Exit; recording?: Recording }> {
  const { home } = request.plan;
  const recorder = attempt(home, 'recorder', () => startRecorder(request));
  const exit = await launch(request.invocation, recorder?.stdout, recorder?.stderr);
  return { exit, recording: await attemptAsync(home, 'recorder', async () => recorder?.finish(exit)) };
}

function startRecorder({ check, plan, calls, captureTerminal }: Request): Recorder {
  const { home, caller } = plan;
  const id = newReceiptId(home);
  const workspace = openWorkspace(plan.spools, id);
  if (!workspace) throw new Error(`no spool is writable: ${plan.spools.join(', ')}`);
  const directory = process.cwd();
  const workTree = findWorkTree(check.steps[0]?.directory ?? directory, plan.project);
  const folders = { cache: layout.treeCache(home), scratch: workspace.folder };
  const snapshot = (): Snapshot | undefined => attempt(home, 'fingerprint', () => takeSnapshot(workTree, folders));

  const started: ReceiptFields = {
    ...caller,
    workTree,
    directory,
    command: check.command,
    source: 'recorded',
    calls,
    state: 'running',
    startedAt: Date.now(),
    steps: unsettled(check.steps),
    overlapped: plan.concurrent,
    sinks: sinksWithin(workTree, plan.sinks),
  };
  spool(workspace, { receipt: makeReceipt(id, started), snapshots: [] });
  const before = snapshot();
  const log = new OutputLog(workspace.log, plan.config.maxLogBytes);
  const { stdout, stderr } = openRelays(workspace, log, captureTerminal);

  const finish = async (exit: Exit): Promise<Recording> => {
    const drained = [...new Set([stdout, stderr])].map((relay) => relay?.finish() ?? true);
    const after = snapshot();
    const bytes = log.finish();
    const output = exit.error?.message ?? bytes.toString();
    const lastCallAt = (caller.session && modifiedAt(layout.activity(home, caller.session))) || 0;
    const receipt = makeReceipt(id, {
      ...started,
      state: exit.interrupted ? 'interrupted' : 'finished',
      endedAt: Date.now(),
      exit: exit.status,
      signal: exit.signal,
      steps: settleCheck(check, { status: exit.status, interrupted: exit.interrupted, output, trustOutput: false }),
      before: before?.fingerprint,
      after: after?.fingerprint,
      overlapped: plan.concurrent || lastCallAt > started.startedAt,
    });
    const snapshots = [before, after].filter((taken) => taken !== undefined);
    const isStored = keep(home, workspace, { receipt, snapshots }, bytes);
    if (plan.mailbox && isTemporary(workspace.spool)) {
      await (await import('../receipts/mailbox.js')).post(plan.mailbox, { receipt, snapshots }, bytes);
    }
    if (isStored) closeWorkspace(workspace, { isReusable: drained.every(Boolean) });
    return { receipt, output, isStored };
  };
  return { stdout: stdout?.input, stderr: stderr?.input, finish };
}

/** Streams that share a destination share a relay too, which keeps their order. */
function openRelays(
  workspace: Workspace,
  log: OutputLog,
  captureTerminal: boolean,
): { stdout?: Relay; stderr?: Relay } {
  const [first, second] = [fstatSync(1), fstatSync(2)];
  const open = (fifo: string, destination: number): Relay | undefined =>
    captureTerminal || !isatty(destination) ? openRelay(fifo, destination, (chunk) => log.add(chunk)) : undefined;
  const stdout = open(workspace.stdout, 1);
  return { stdout, stderr: first.dev === second.dev && first.ino === second.ino ? stdout : open(workspace.stderr, 2) };
}

/** Outside a sandbox the run goes straight to the store. */
function keep(home: string, workspace: Workspace, run: Run, log: Buffer): boolean {
  const store = (): true => {
    saveRun(home, run, log);
    return true;
  };
  const isStored = workspace.spool === layout.spool(home) && attempt(home, 'store', store) === true;
  if (!isStored) spool(workspace, run);
  return isStored;
}

function spool({ folder }: Workspace, run: Run): void {
  writeAtomically(`${folder}/${SPOOLED.run}`, JSON.stringify(run));
}
