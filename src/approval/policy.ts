import { decidingRule } from './match.js';
import type { Assessment } from './risk/types.js';
import type { ApprovalSettings, Rule, Ruling, Subject } from './types.js';

export interface Circumstances {
  settings: ApprovalSettings;
  rules: Rule[];
  /** The program whose settings the action may change. */
  changedSettings?: string;
  /** Why the agent itself wants a person to decide. */
  agentObjection?: string;
}

/** `isOpen`: nothing speaks for or against it, so a review may settle it. */
export type Finding = Ruling & { isOpen?: true };

/** No list or review overrides this. */
export function floor({ risk, reason }: Assessment): Ruling | undefined {
  return risk === 'dangerous' ? { decision: 'deny', by: 'danger', reason } : undefined;
}

export function denylisted(rule: Rule | undefined, { rejectOnDenylist }: ApprovalSettings): Ruling | undefined {
  if (rule?.list !== 'deny') return undefined;
  return { decision: rejectOnDenylist ? 'deny' : 'ask', by: 'denylist', reason: listing(rule), rule: rule.id };
}

/** What to answer to a request for permission. Everything that can stop an approval comes before all that can give one. */
export function decide(subject: Subject, circumstances: Circumstances): Finding {
  const rule = decidingRule(subject, circumstances.rules);
  return (
    floor(subject) ??
    denylisted(rule, circumstances.settings) ??
    reserved(subject, circumstances) ??
    granted(subject, rule, circumstances.settings) ?? {
      decision: 'ask',
      by: 'mode',
      reason: whyOpen(subject),
      isOpen: true,
    }
  );
}

function reserved({ doubt }: Subject, { changedSettings, agentObjection }: Circumstances): Ruling | undefined {
  if (changedSettings)
    return { decision: 'ask', by: 'settings', reason: `it may change the settings of ${changedSettings}` };
  if (agentObjection) return { decision: 'ask', by: 'agent', reason: agentObjection };
  return doubt ? { decision: 'ask', by: 'unclear', reason: doubt } : undefined;
}

function granted(subject: Subject, rule: Rule | undefined, { mode }: ApprovalSettings): Ruling | undefined {
  if (mode === 'off') return undefined;
  if (subject.risk === 'read-only' && !subject.action.leavesSandbox)
    return { decision: 'allow', by: 'read-only', reason: subject.reason };
  if (rule) return { decision: 'allow', by: 'allowlist', reason: listing(rule), rule: rule.id };
  // What a model has read cannot be taken back.
  if (mode === 'auto' && !subject.readsSecrets) return { decision: 'allow', by: 'mode', reason: 'the mode is auto' };
  return undefined;
}

function listing({ list, kind, pattern }: Rule): string {
  return `${kind === 'signature' ? 'it' : `the ${kind} \`${pattern}\``} is on the ${list}list`;
}

function whyOpen({ risk, reason }: Subject): string {
  return risk === 'read-only' ? 'it only reads, but may leave the sandbox' : reason;
}
