import { parse } from 'jsonc-parser';
import { readJsonc, userConfigFile } from '../config/load.js';
import { FLAG, objectOf, type Schema, TEXT } from '../config/schema.js';
import { isRecord, problemsIn } from '../config/validate.js';
import { readText } from '../tree/disk.js';
import { type ApprovalSettings, MODES, type ReviewerSettings } from './types.js';

export const REVIEWER_APIS: readonly ReviewerSettings['api'][] = ['openai', 'anthropic', 'host'];

const DEFAULTS: ApprovalSettings = { mode: 'off', rejectOnDenylist: false, learnAfter: 3, dangerousPrefixes: [] };
const SWITCHED_ON = /^(?!\s*\/\/).*"mode"\s*:\s*"(?:review|auto)"/m;

const REVIEWER: Record<keyof ReviewerSettings, Schema> = {
  api: { description: "The endpoint's format, or host for the agent's own model service.", enum: REVIEWER_APIS },
  url: { type: 'string', pattern: '^https?://\\S+$', examples: ['https://api.openai.com/v1'] },
  model: TEXT,
  keyVariable: { type: 'string', pattern: '^[A-Z_][A-Z0-9_]*$', examples: ['OPENAI_API_KEY'] },
  timeoutSeconds: { type: 'integer', minimum: 1 },
};

// The shell glue takes the quoted word review or auto for "approvals are on", so no key may have either name.
const SETTINGS: Record<keyof ApprovalSettings, Schema> = {
  mode: { description: 'How much is approved without asking you.', enum: MODES },
  rejectOnDenylist: { ...FLAG, description: 'Fail a call that is on the denylist, instead of asking you.' },
  learnAfter: { description: 'Approvals in a row that make a rule. 0: never.', type: 'integer', minimum: 0 },
  dangerousPrefixes: { description: 'More commands to deny, by their first words.', type: 'array', items: TEXT },
  reviewer: { ...objectOf(REVIEWER, ['api']), description: 'The model that reviews what no rule decides.' },
};

export const APPROVAL_SCHEMA: Schema = objectOf(SETTINGS);

export interface LoadedSettings {
  settings: ApprovalSettings;
  /** While there is one, nothing is approved. */
  problems: string[];
}

/** The `approval` key of the user's config. A repository's file is never read. */
export function loadApprovalSettings(home: string): LoadedSettings {
  const file = userConfigFile(home);
  try {
    const written = approvalIn(readJsonc(file));
    return { settings: validIn(written), problems: settingsProblems(written).map((problem) => `${file}: ${problem}`) };
  } catch (error) {
    // A typo must not take away the floor under dangerous commands, so what can still be read is kept.
    const text = readText(file) ?? '';
    const mode = SWITCHED_ON.test(text) ? 'review' : 'off';
    return {
      settings: { ...validIn(approvalIn(parse(text))), mode },
      problems: [`${file}: ${(error as Error).message}`],
    };
  }
}

function approvalIn(config: unknown): unknown {
  return (isRecord(config) ? config.approval : undefined) ?? {};
}

function validIn(written: unknown): ApprovalSettings {
  const entries = isRecord(written) ? Object.entries(written) : [];
  const valid = entries.filter(([key, value]) => settingsProblems({ [key]: value }).length === 0);
  return { ...DEFAULTS, ...Object.fromEntries(valid) };
}

export function settingsProblems(written: unknown): string[] {
  const problems = problemsIn(written, APPROVAL_SCHEMA, 'approval');
  if (problems.length > 0) return problems;
  const { reviewer } = written as Partial<ApprovalSettings>;
  const isIncomplete = reviewer && reviewer.api !== 'host' && !(reviewer.url && reviewer.model);
  return isIncomplete ? [`"approval.reviewer" needs a "url" and a "model" for the ${reviewer.api} API`] : [];
}
