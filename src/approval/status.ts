import { DAY } from '../text/duration.js';
import { readRules } from './rules.js';
import { loadApprovalSettings } from './settings.js';
import { readTimeline } from './timeline.js';
import type { ApprovalSettings, Ruling, Tokens } from './types.js';

export interface ApprovalStatus extends ApprovalSettings {
  project: string;
  /** While there is one, nothing is approved. */
  problems: string[];
  /** Those that apply in the project. */
  rules: { allow: number; deny: number };
  /** In the project, over the last 24 hours. */
  decisions: Record<Ruling['decision'], number>;
  tokens: Tokens;
}

export function approvalStatus(home: string, project: string): ApprovalStatus {
  const { settings, problems } = loadApprovalSettings(home);
  const rules = { allow: 0, deny: 0 };
  try {
    for (const { list } of readRules(home, project)) rules[list] += 1;
  } catch (error) {
    problems.push((error as Error).message);
  }
  const decisions = { allow: 0, ask: 0, deny: 0 };
  const tokens = { input: 0, output: 0 };
  for (const entry of readTimeline(home, { since: Date.now() - DAY, matches: (entry) => entry.project === project })) {
    decisions[entry.decision] += 1;
    tokens.input += entry.tokens?.input ?? 0;
    tokens.output += entry.tokens?.output ?? 0;
  }
  return { ...settings, project, problems, rules, decisions, tokens };
}
