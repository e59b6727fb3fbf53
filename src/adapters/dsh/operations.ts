import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ApprovalStatus, approvalStatus } from '../../approval/status.js';
import { type Arming, armCall } from '../../conversation/arm.js';
import { closeCall } from '../../conversation/calls.js';
import { collectCall } from '../../conversation/collect.js';
import { judgeTurn } from '../../conversation/judge.js';
import { markTurn } from '../../conversation/turns.js';
import type { CallEnding, Caller, Reply, ShellCall } from '../../conversation/types.js';
import { attempt } from '../../receipts/faults.js';
import { touch } from '../../receipts/files.js';
import { layout } from '../../receipts/layout.js';
import { Mailbox } from '../../receipts/mailbox.js';
import { findWorkTree } from '../../tree/git-layout.js';
import { directoryAfter } from './directory.js';
import { listRecords } from './records.js';

const mailbox = new Mailbox();

/** All that the plugin can ask of its worker. Arguments and answers are plain data. */
export const OPERATIONS = {
  markTurn,
  closeCall,
  judgeTurn,
  listRecords,

  approvalStatus: (home: string, folder: string): ApprovalStatus => approvalStatus(home, findWorkTree(folder)),

  /** For `doctor`, which says when each agent was last heard from. */
  markFired: (home: string): void => touch(layout.fired(home, 'dsh')),

  armCall: (caller: Caller, call: ShellCall, isBash: boolean): Arming =>
    armCall({ ...caller, mailbox: mailboxFor(caller) }, call, () =>
      isBash && existsSync(layout.prelude(caller.home)) ? { callId: call.id, variables: {} } : undefined,
    ),

  collectCall: (caller: Caller, call: ShellCall, ending: CallEnding): Promise<Reply> =>
    collectCall(caller, call, () => ending),

  /** Where a persistent shell stands after a command. */
  directoryAfter(command: string, cwd: string): string {
    const directory = resolve(cwd, directoryAfter(command));
    return existsSync(directory) ? directory : cwd;
  },
};

/** Only bubblewrap gives each command a /tmp of its own. */
function mailboxFor({ home }: Caller): string | undefined {
  return process.platform === 'linux' ? attempt(home, 'mailbox', () => mailbox.open(home)) : undefined;
}

export type Operations = typeof OPERATIONS;
