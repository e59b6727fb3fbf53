import { userHome } from '../config/home.js';
import { LIMITS } from '../config/limits.js';
import { logFault } from '../receipts/faults.js';
import { realPath } from '../tree/git-layout.js';
import { endpointModel } from './endpoint.js';
import { changedSettings } from './guard.js';
import { noteAsked } from './learning.js';
import { decidingRule } from './match.js';
import { decide, denylisted, type Finding, floor } from './policy.js';
import { redactorFor } from './redact.js';
import { review } from './review.js';
import { liesIn } from './risk/paths.js';
import { readRules } from './rules.js';
import type { LoadedSettings } from './settings.js';
import { analyze, examine, signatureOf, spell } from './subject.js';
import { logDecision } from './timeline.js';
import type { Action, Entry, Model, Origin, Ruling, SettingsMap, Subject } from './types.js';

export interface Request extends LoadedSettings {
  origin: Origin;
  action: Action;
}

/** What only the agent's adapter knows. */
export interface Host {
  /** Of every agent, since one must not change another's either. */
  settingsMaps: SettingsMap[];
  /** Why the agent's own rules want a person to decide, if they do. */
  objection?(subject: Subject): string | undefined;
  userMessage?(): string | undefined;
  /** The agent's own model service, which takes the place of an endpoint. */
  model?: Model;
}

/** Before any call, whether or not the agent would ask: is it dangerous, or on the denylist? Never approves. */
export function screen({ origin: { home, project }, action, settings }: Request): Ruling | undefined {
  try {
    const danger = floor(analyze(action, settings.dangerousPrefixes));
    if (danger) return danger;
    const rules = readRules(home, project);
    if (!rules.some(({ list }) => list === 'deny')) return undefined;
    return denylisted(decidingRule(examine(action, project, []), rules), settings);
  } catch (error) {
    return fault(home, error);
  }
}

/** Answers a request for permission. Never throws: a fault goes to the person. */
export async function answer(request: Request, host: Host): Promise<Ruling> {
  const { origin, settings } = request;
  try {
    const { subject, finding } = weigh(request, host);
    const { isOpen, ...ruling } = finding;
    const { reviewer, mode } = settings;
    const model = reviewer && (host.model ?? endpointModel(reviewer));
    if (!isOpen || !model || mode === 'off') return ruling;
    return await review(subject, { reviewer, model, userMessage: host.userMessage?.() });
  } catch (error) {
    return fault(origin.home, error);
  }
}

function fault(home: string, error: unknown): Ruling {
  logFault(home, 'approval', error);
  return { decision: 'ask', by: 'fault', reason: (error as Error).message };
}

/** All of an answer that needs no model, and leaves no trace. */
export function weigh(request: Request, host: Host): { subject: Subject; finding: Finding } {
  const { origin, action, settings, problems } = request;
  const subject = examine(action, origin.project, settings.dangerousPrefixes);
  const denial = floor(subject);
  if (denial) return { subject, finding: denial };
  if (problems.length > 0) throw new Error(problems.join('; '));
  if (isKeptInProject(origin))
    throw new Error(`${origin.home} is inside the project, which may not grant itself anything`);
  const finding = decide(subject, {
    settings,
    rules: readRules(origin.home, origin.project),
    changedSettings: changedSettings(subject, origin, host.settingsMaps),
    agentObjection: host.objection?.(subject),
  });
  return { subject, finding };
}

/** A project's own files can set STALEGREEN_HOME, through an agent's settings or direnv. */
function isKeptInProject({ home, project }: Origin): boolean {
  return liesIn(realPath(home), project) && !liesIn(realPath(userHome()), project);
}

/** Puts a ruling on the timeline. Throws if it cannot, and then nothing may be approved. */
export function record({ origin, action, settings: { reviewer } }: Request, ruling: Ruling, startedAt: number): Entry {
  const milliseconds = Math.round(performance.now() - startedAt);
  const signature = signatureOf(action, origin.project, reviewer);
  const reason = redactorFor(reviewer, spell(action, origin.project).slice(0, LIMITS.reviewedText))(ruling.reason);
  const { tool, leavesSandbox } = action;
  const entry = logDecision(origin, { ...ruling, reason }, { tool, signature, leavesSandbox, milliseconds });
  if (entry.decision === 'ask') noteAsked(origin.home, entry);
  return entry;
}

/** For the agent, which would otherwise look for another way to do the same. */
export function denialMessage({ reason }: Ruling): string {
  return `stalegreen denied this call: ${reason}. Do not try it another way. If it is needed, ask the user to do it.`;
}
