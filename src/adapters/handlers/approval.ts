import { answer, denialMessage, type Request, record, screen } from '../../approval/engine.js';
import { announcement, noteAnswer } from '../../approval/learning.js';
import type { LoadedSettings } from '../../approval/settings.js';
import { signatureOf } from '../../approval/subject.js';
import type { Entry, Ruling } from '../../approval/types.js';
import { keepMessage, keptMessage, leaveNews, openQuestion, takeQuestion } from '../../approval/waiting.js';
import { attempt } from '../../receipts/faults.js';
import { shortHash } from '../../text/hash.js';
import { findWorkTree } from '../../tree/git-layout.js';
import type { ApprovalAdapter } from '../approval-types.js';
import { type HookEvent, type HookOutput, required, textAt } from '../protocol.js';
import { settingsMaps } from '../settings-maps.js';
import { announceCall, announcedCall, isFirstToSee } from './call-identity.js';

export interface ApprovalEvent extends HookEvent, LoadedSettings {
  approvals: ApprovalAdapter;
}

/** What the agent's own machinery sends as a prompt. */
const NOT_FROM_THE_USER = /^\s*(?:<(?:[a-z]+[_-])+[a-z]+[\s>]|Stop hook (?:feedback|additional context))/;
/** Latency counts from the start of the process. */
const STARTED_AT = 0;

/** PreToolUse: denies, sends to the person, or has nothing to say. */
export function screenCall(event: ApprovalEvent): Ruling | undefined {
  const request = requestOf(event);
  if (!request) return undefined;
  const { home } = event.caller;
  const id = required(event.payload, 'tool_use_id');
  attempt(home, 'approval', () => announceCall(event.caller, request.action, id));
  const ruling = screen(request);
  if (!ruling || (ruling.decision === 'ask' && !event.approvals.canAskBeforeDispatch)) return undefined;
  // A denial stands even if it cannot be logged.
  attempt(home, 'approval', () => isFirstToSee(event, id) && log(request, ruling, id));
  return ruling;
}

export function beforeDispatch(ruling: Ruling): HookOutput {
  const permissionDecisionReason = ruling.decision === 'deny' ? denialMessage(ruling) : `stalegreen: ${ruling.reason}`;
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: ruling.decision, permissionDecisionReason },
  };
}

/** PermissionRequest. With no decision in the output, the agent asks the person. */
export async function answerRequest(event: ApprovalEvent): Promise<HookOutput> {
  const request = requestOf(event);
  if (!request) return {};
  const id = announcedCall(event.caller, request.action);
  if (!isFirstToSee(event, id)) return {};
  const ruling = await answer(request, {
    settingsMaps: settingsMaps(process.env),
    objection: (subject) => event.approvals.objection(event, subject),
    userMessage: () => keptMessage(request.origin),
  });
  const { reason } = log(request, ruling, id ?? standInId(event, request));
  if (ruling.decision === 'ask')
    return ruling.by === 'mode' ? {} : event.approvals.besidePrompt(`stalegreen: ${reason}`);
  const details =
    ruling.decision === 'deny' ? { message: denialMessage(ruling) } : event.approvals.withApproval?.(event);
  return {
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: ruling.decision, ...details } },
  };
}

/** PostToolUse: a call that fell to the person has run, so they approved it. */
export function noteRun(event: ApprovalEvent): void {
  const request = requestOf(event);
  if (!request) return;
  const id = request.action.kind === 'shell' ? required(event.payload, 'tool_use_id') : standInId(event, request);
  const entry = takeQuestion(request.origin, id);
  const rule = entry && noteAnswer(event.caller.home, entry, 'approved', event.settings);
  if (rule) leaveNews(request.origin, announcement(rule));
}

/** UserPromptSubmit. */
export function notePrompt({ payload, caller, settings: { reviewer } }: ApprovalEvent): void {
  const prompt = textAt(payload, 'prompt') ?? '';
  // A subagent's prompt is written by its parent.
  if (reviewer && reviewer.api !== 'host' && !caller.subagent && !NOT_FROM_THE_USER.test(prompt))
    keepMessage(caller, prompt, reviewer);
}

function requestOf(event: ApprovalEvent): Request | undefined {
  const { caller, settings, problems } = event;
  const action = event.approvals.action(event);
  const origin = {
    home: caller.home,
    agent: caller.agent,
    session: caller.session,
    project: findWorkTree(caller.project),
  };
  return action && { origin, action, settings, problems };
}

function log(request: Request, ruling: Ruling, id: string): Entry {
  const entry = record(request, ruling, STARTED_AT);
  if (entry.decision === 'ask') openQuestion(request.origin, id, entry);
  return entry;
}

/** For a call that no PreToolUse hook has announced, such as an edit. */
function standInId({ caller: { turn, subagent } }: HookEvent, { action, origin }: Request): string {
  return shortHash([turn, subagent, signatureOf(action, origin.project)].join('\0'));
}
