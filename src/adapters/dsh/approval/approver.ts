import { answer, denialMessage, type Request, record, screen } from '../../../approval/engine.js';
import { announcement, noteAnswer } from '../../../approval/learning.js';
import type { LoadedSettings } from '../../../approval/settings.js';
import type { Action, Entry, Subject } from '../../../approval/types.js';
import { attempt } from '../../../receipts/faults.js';
import { findWorkTree } from '../../../tree/git-layout.js';
import { settingsMaps } from '../../settings-maps.js';
import { callerOf } from '../caller.js';
import { guarded } from '../guard.js';
import type { Agent, ApprovalOutcome, ApprovalRequest, CallDecision, Execution, Session } from '../host.js';
import { printForPerson, textOf } from '../messages.js';
import type { Plugin } from '../types.js';
import { actionOf } from './actions.js';
import { hostModel } from './host-model.js';
import { otherPreset } from './preset.js';

interface OpenCall {
  /** As the model wrote it. By the time of an escalation, the live call holds our prelude too. */
  action: Action;
  /** The entry by which the denylist sent it to the person. */
  referral?: Entry;
}

const ESCALATION = 'escalate sandbox to ';
const PERSON: Partial<Record<ApprovalOutcome, Entry['person']>> = { 'allowed-once': 'approved', rejected: 'refused' };

/** Puts DSH's calls and requests before the policy. */
export class Approver {
  /** A request names its call, but does not say what the call is. */
  private readonly open = new Map<Execution, OpenCall>();

  constructor(private readonly plugin: Plugin) {}

  /** Before dispatch: denies, sends to the person, or has nothing to say. */
  screen(execution: Execution, loaded: LoadedSettings): CallDecision | undefined {
    const { agent } = execution;
    if (!agent) return undefined;
    const startedAt = performance.now();
    const call: OpenCall = { action: actionOf(this.plugin, execution, agent) };
    this.open.set(execution, call);
    const request = this.requestOf(agent, call, loaded);
    const ruling = screen(request);
    if (!ruling) return undefined;
    // A denial stands even if it cannot be logged.
    const entry = attempt(this.plugin.home, 'dsh approval', () => record(request, ruling, startedAt));
    if (ruling.decision === 'deny') return { kind: 'deny', reason: denialMessage(ruling) };
    call.referral = entry;
    return { kind: 'ask', reason: `stalegreen: ${ruling.reason}` };
  }

  forget(execution: Execution): void {
    this.open.delete(execution);
  }

  async answer(
    asked: ApprovalRequest,
    loaded: LoadedSettings,
    askPerson: () => Promise<ApprovalOutcome>,
  ): Promise<ApprovalOutcome> {
    const { home, notes } = this.plugin;
    const entry = await guarded(home, 'approval', () => this.decide(asked, loaded));
    if (entry?.decision === 'allow') return 'allowed-once';
    if (entry?.decision === 'deny') return 'rejected';
    const outcome = await askPerson();
    const person = PERSON[outcome];
    const rule =
      entry && person && attempt(home, 'dsh approval', () => noteAnswer(home, entry, person, loaded.settings));
    // The web page shows only what is in the conversation.
    if (rule) notes.add(asked.agent, Promise.resolve({ toAgent: announcement(rule), toPerson: announcement(rule) }));
    return outcome;
  }

  private async decide(asked: ApprovalRequest, loaded: LoadedSettings): Promise<Entry | undefined> {
    const startedAt = performance.now();
    const call = this.callOf(asked);
    if (!call) return undefined;
    const { referral } = call;
    call.referral = undefined;
    if (referral) return referral;

    const request = this.requestOf(asked.agent, call, loaded);
    const ruling = await answer(request, {
      settingsMaps: settingsMaps(process.env),
      objection: (subject) => this.objection(asked, subject),
      userMessage: () => lastUserMessage(asked.agent.session),
      model: hostModel(this.plugin.ctx, asked, loaded.settings.reviewer),
    });
    const entry = record(request, ruling, startedAt);
    if (entry.decision === 'ask' && entry.by !== 'mode' && entry.by !== 'agent') explain(asked, entry);
    return entry;
  }

  /** The model names its own calls, so a name that two open calls share stands for neither. */
  private callOf({ agent, callId, toolName }: ApprovalRequest): OpenCall | undefined {
    const named = [...this.open].filter(([call]) => call.agent === agent && call.callId === callId);
    const [execution, call] = named[0] ?? [];
    return named.length === 1 && execution?.name === toolName ? call : undefined;
  }

  /** DSH itself asks only to leave the sandbox. Any other request is a plugin's, which stands in for an ask rule. */
  private objection({ agent, reason }: ApprovalRequest, { action, risk }: Subject): string | undefined {
    const preset = otherPreset(this.plugin.ctx.get('permissionPresets'), agent.session);
    if (preset) return `the conversation's permission preset is ${preset}`;
    const isEscalation = action.leavesSandbox && reason?.startsWith(ESCALATION);
    const onlyReads = risk === 'read-only' && !action.leavesSandbox;
    return isEscalation || onlyReads ? undefined : 'another plugin asks about it';
  }

  private requestOf(agent: Agent, { action }: OpenCall, loaded: LoadedSettings): Request {
    const { home, agent: name, session, project } = callerOf(this.plugin, agent.session);
    return { origin: { home, agent: name, session, project: findWorkTree(project) }, action, ...loaded };
  }
}

/** DSH's prompt shows the request's reason, and has no other room. */
function explain(asked: ApprovalRequest, { reason }: Entry): void {
  printForPerson(`stalegreen: ${reason}`);
  Reflect.set(asked, 'reason', [asked.reason, `stalegreen: ${reason}`].filter(Boolean).join(' — '));
}

function lastUserMessage({ events }: Session): string {
  return textOf(events.findLast(({ type, data }) => type === 'user/message' && data.source?.kind === 'user')?.data);
}
