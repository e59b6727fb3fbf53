// `node approval.cjs <home> <agent> <hook>`. While approvals are on it stands in for the shell hooks' own bundles,
// since a hook may print only one answer.
import { loadApprovalSettings } from '../../approval/settings.js';
import { takeNews } from '../../approval/waiting.js';
import { attempt, attemptAsync } from '../../receipts/faults.js';
import type { ApprovalAdapter } from '../approval-types.js';
import { claudeApprovals } from '../claude/approval.js';
import { codexApprovals } from '../codex/approval.js';
import {
  type ApprovalEvent,
  answerRequest,
  beforeDispatch,
  notePrompt,
  noteRun,
  screenCall,
} from '../handlers/approval.js';
import { HOOK_ADAPTERS } from '../hook-adapters.js';
import { type HookEvent, type HookOutput, runHook } from '../protocol.js';

type Handler<Event> = (event: Event) => HookOutput | Promise<HookOutput>;

const [home = '', agent = '', hook = ''] = process.argv.slice(2);
const where = `${agent} approval ${hook}`;

const ADAPTERS: Record<string, ApprovalAdapter> = { claude: claudeApprovals, codex: codexApprovals };

const USUAL_WORK: Record<string, Handler<HookEvent>> = {
  'before-shell': async (event) => (await import('../handlers/before-shell.js')).beforeShell(event),
  'after-shell': async (event) => (await import('../handlers/after-shell.js')).afterShell(event),
};

const WHILE_ON: Record<string, Handler<ApprovalEvent>> = {
  prompt(event) {
    notePrompt(event);
    return withNews(event, {});
  },
  async 'before-shell'(event) {
    const ruling = attempt(home, where, () => screenCall(event));
    if (ruling?.decision === 'deny') return beforeDispatch(ruling);
    const usual = await doUsualWork(event);
    return withNews(event, ruling && !usual.hookSpecificOutput ? beforeDispatch(ruling) : usual);
  },
  permission: answerRequest,
  async 'after-shell'(event) {
    attempt(home, where, () => noteRun(event));
    return withNews(event, await doUsualWork(event));
  },
  // It may run in the background, from where a message reaches only the model.
  edit(event) {
    noteRun(event);
    return {};
  },
};

runHook(`approval ${hook}`, HOOK_ADAPTERS, (event) => {
  const loaded = loadApprovalSettings(home);
  const approvals = ADAPTERS[agent];
  // The glue only guesses that approvals are on.
  if (loaded.settings.mode === 'off' || !approvals) return doUsualWork(event);
  return WHILE_ON[hook]?.({ ...event, ...loaded, approvals }) ?? {};
});

function withNews({ caller }: HookEvent, output: HookOutput): HookOutput {
  const news = attempt(home, where, () => takeNews(caller)) ?? [];
  return { ...output, systemMessage: [output.systemMessage ?? [], news].flat().join('\n') || undefined };
}

async function doUsualWork(event: HookEvent): Promise<HookOutput> {
  return (await attemptAsync(home, `${agent} ${hook}`, async () => USUAL_WORK[hook]?.(event))) ?? {};
}
