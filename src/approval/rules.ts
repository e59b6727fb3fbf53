import { readJsonc } from '../config/load.js';
import { FLAG, type Schema, TEXT } from '../config/schema.js';
import { problemsIn } from '../config/validate.js';
import { listFolder, modifiedAt, removeOnce, writeAtomically } from '../receipts/files.js';
import { fileName } from '../receipts/layout.js';
import { shortHash } from '../text/hash.js';
import { approvalLayout } from './layout.js';
import { type Entry, RULE_KINDS, type Rule } from './types.js';

export type RuleDraft = Omit<Rule, 'id' | 'createdAt'>;

const EXTENSION = '.json';
const RULE: Schema = {
  type: 'object',
  properties: {
    list: { enum: ['allow', 'deny'] },
    kind: { enum: RULE_KINDS },
    pattern: TEXT,
    project: { type: 'string', pattern: '^/', examples: ['/home/me/app'] },
    isConfined: FLAG,
    id: TEXT,
    source: TEXT,
    createdAt: { type: 'integer' },
  },
  required: ['list', 'kind', 'pattern'],
  // A misspelt `project` would make the rule global.
  additionalProperties: false,
};

/** The global rules and those of `project`, or every rule. Throws on a damaged one, which might be a denial. */
export function readRules(home: string, project?: string): Rule[] {
  const names = listFolder(approvalLayout.rules(home)).filter((name) => name.endsWith(EXTENSION));
  const rules = names.flatMap((name) => readRule(home, name.slice(0, -EXTENSION.length)) ?? []);
  const applying = rules.filter((rule) => !project || !rule.project || rule.project === project);
  return applying.sort((first, second) => first.createdAt - second.createdAt);
}

/** A file per rule, so that parallel writers lose nothing. It replaces a rule for the same thing on the other list. */
export function addRule(home: string, draft: RuleDraft): Rule {
  const id = idOf(draft);
  const rule = { id, ...draft, createdAt: Date.now() };
  writeAtomically(ruleFile(home, id), `${JSON.stringify(rule, null, 2)}\n`);
  return rule;
}

export function idOf({ project, kind, pattern }: RuleDraft): string {
  return `p-${shortHash([project, kind, pattern].join('\0')).slice(0, 10)}`;
}

/** The rule for exactly the call of a timeline entry. */
export function draftFrom(entry: Entry, list: Rule['list'], source: Rule['source']): RuleDraft {
  const isConfined = list === 'allow' && !entry.leavesSandbox;
  return { list, kind: 'signature', pattern: entry.signature, project: entry.project, source, isConfined };
}

export function removeRule(home: string, id: string): boolean {
  return removeOnce(ruleFile(home, id));
}

function readRule(home: string, id: string): Rule | undefined {
  const file = ruleFile(home, id);
  try {
    const rule = readJsonc(file);
    if (modifiedAt(file) === undefined) return undefined;
    const [problem] = problemsIn(rule, RULE);
    if (problem) throw new Error(problem);
    return { ...(rule as Rule), id };
  } catch (error) {
    const cause = (error as Error).message;
    throw new Error(`${file} is not a valid rule (${cause}); \`stalegreen approve remove ${id}\` removes it`);
  }
}

function ruleFile(home: string, id: string): string {
  return `${approvalLayout.rules(home)}/${fileName(id)}${EXTENSION}`;
}
