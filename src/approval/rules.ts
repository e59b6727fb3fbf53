import { isRecord } from '../config/validate.js';
import { listFolder, readText, removeOnce, tryParse, writeAtomically } from '../receipts/files.js';
import { fileName } from '../receipts/layout.js';
import { shortHash } from '../text/hash.js';
import { approvalLayout } from './layout.js';
import { type Entry, RULE_KINDS, type Rule } from './types.js';

export type RuleDraft = Omit<Rule, 'id' | 'createdAt'>;

const EXTENSION = '.json';

/** The global rules and those of `project`, or every rule. Throws on a damaged one, which might be a denial. */
export function readRules(home: string, project?: string): Rule[] {
  const names = listFolder(approvalLayout.rules(home)).filter((name) => name.endsWith(EXTENSION));
  const rules = names.flatMap((name) => readRule(home, name.slice(0, -EXTENSION.length)) ?? []);
  const applying = rules.filter((rule) => !project || !rule.project || rule.project === project);
  return applying.sort((first, second) => first.createdAt - second.createdAt);
}

/** A file per rule, so that parallel writers lose nothing. It replaces a rule for the same thing on the other list. */
export function addRule(home: string, draft: RuleDraft): Rule {
  const id = `p-${shortHash([draft.project, draft.kind, draft.pattern].join('\0')).slice(0, 10)}`;
  const rule = { id, ...draft, createdAt: Date.now() };
  writeAtomically(ruleFile(home, id), `${JSON.stringify(rule, null, 2)}\n`);
  return rule;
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
  const text = readText(ruleFile(home, id));
  if (text === undefined) return undefined;
  const rule = tryParse(text);
  if (isRule(rule)) return { ...rule, id };
  throw new Error(`${ruleFile(home, id)} is not a valid rule; \`stalegreen approve remove ${id}\` removes it`);
}

function ruleFile(home: string, id: string): string {
  return `${approvalLayout.rules(home)}/${fileName(id)}${EXTENSION}`;
}

function isRule(value: unknown): value is Rule {
  if (!isRecord(value) || typeof value.pattern !== 'string' || value.pattern === '') return false;
  return (value.list === 'allow' || value.list === 'deny') && RULE_KINDS.some((kind) => kind === value.kind);
}
