import { userHome } from '../config/home.js';
import { parseCommandLine } from '../shell/parse.js';
import { mayStartWith } from './risk/options.js';
import { canName, liesIn, segmentsOf } from './risk/paths.js';
import { isSecretPath } from './risk/secrets.js';
import type { EffectiveCommand } from './risk/types.js';
import { hasSignature } from './subject.js';
import { startsUnknown } from './targets.js';
import type { Place, Rule, Subject } from './types.js';

/**
 * The rule that decides, of those for this project. Deny beats allow, except that a project may make an exception
 * to a global denial: with an allow rule, set by hand, that is at least as narrow.
 */
export function decidingRule(subject: Subject, rules: Rule[]): Rule | undefined {
  const projectFirst = rules.toSorted((left, right) => Number(!left.project) - Number(!right.project));
  const allowed = projectFirst.filter(
    ({ list, isConfined }) => list === 'allow' && !(isConfined && subject.action.leavesSandbox),
  );
  const isLifted = (denial: Rule): boolean => {
    const exceptions = allowed.filter((rule) => isException(rule, denial));
    return coveringRule(subject, exceptions) !== undefined;
  };
  const denial = projectFirst.find((rule) => rule.list === 'deny' && touches(rule, subject) && !isLifted(rule));
  return denial ?? coveringRule(subject, allowed);
}

/** The words of a prefix, or undefined if it is more than one plain command. */
export function prefixWords(prefix: string): string[] | undefined {
  const { commands, broken } = parseCommandLine(prefix);
  const [command] = commands;
  if (broken || !command || commands.length > 1 || command.redirects.length > 0) return undefined;
  const isPlain = command.words.every(({ literal, value }) => literal && !value.includes('*'));
  return isPlain && Object.keys(command.assignments).length === 0 ? command.words.map(({ value }) => value) : undefined;
}

/** Whether these prefixes, between them, cover every command of the line and all that it does. */
export function prefixesCover(prefixes: string[], subject: Subject): boolean {
  const commands = subject.commands.filter(({ transparent, hasSideEffects }) => !transparent || hasSideEffects);
  const isCovered = (command: EffectiveCommand) =>
    !command.hasSideEffects &&
    subject.commands.some((outer) => wraps(outer, command) && prefixes.some((prefix) => names(prefix, outer, command)));
  return !subject.doubt && !subject.readsSecrets && commands.length > 0 && commands.every(isCovered);
}

function isException(allow: Rule, denial: Rule): boolean {
  if (denial.project || !allow.project || allow.source === 'learned') return false;
  return allow.kind === 'signature' || (allow.kind === denial.kind && allow.pattern.startsWith(denial.pattern));
}

function coveringRule(subject: Subject, rules: Rule[]): Rule | undefined {
  const [signatures, prefixes, paths] = [ofKind(rules, 'signature'), ofKind(rules, 'prefix'), ofKind(rules, 'path')];
  const exact = signatures.find(({ pattern }) => hasSignature(subject.text, pattern));
  if (exact) return exact;
  const patterns = prefixes.map(({ pattern }) => pattern);
  if (prefixesCover(patterns, subject))
    return prefixes.find(({ pattern }) => subject.commands.some((command) => names(pattern, command)));

  // A program that is handed a path may do anything, so a path covers only file tools and commands that read.
  const onlyUsesFiles = subject.action.kind !== 'other' && subject.commands.every(({ readOnly }) => readOnly);
  // Allowing a folder does not allow the secrets in it. A command may also show some that are in no file.
  const namesSecret = ({ pattern }: Rule) =>
    subject.action.kind !== 'shell' && isSecretPath(pattern, { home: userHome() });
  const usable = subject.readsSecrets ? paths.filter(namesSecret) : paths;
  const ruleFor = ({ targets }: Place) =>
    usable.find(({ pattern }) => targets.length > 0 && targets.every((target) => liesIn(target, pattern)));
  const covering = subject.paths.map(ruleFor);
  return onlyUsesFiles && covering.every(Boolean) ? covering[0] : undefined;
}

function ofKind(rules: Rule[], kind: Rule['kind']): Rule[] {
  return rules.filter((rule) => rule.kind === kind);
}

/** `inner` is `outer`, or the rest of its words, as `pytest -x` is of `uv run pytest -x`. */
function wraps(outer: EffectiveCommand, inner: EffectiveCommand): boolean {
  const offset = outer.argv.length - inner.argv.length;
  return outer.source === inner.source && inner.argv.every((word, index) => word === outer.argv[offset + index]);
}

/** `outer` starts with the prefix, which reaches as far as the program of `inner`. */
function names(prefix: string, outer: EffectiveCommand, inner = outer): boolean {
  const words = prefixWords(prefix) ?? [];
  const offset = outer.argv.length - inner.argv.length;
  return words.length > offset && words.every((word, index) => word === outer.argv[index]);
}

/** For the denylist, one part of the action is enough. */
function touches({ kind, pattern }: Rule, { text, commands, paths }: Subject): boolean {
  if (kind === 'signature')
    return [text, ...commands.map(({ argv }) => argv.join(' '))].some((part) => hasSignature(part, pattern));
  if (kind === 'prefix') return commands.some(({ argv }) => mayStartWith(argv, prefixWords(pattern) ?? []));
  const runsThere = commands.some(({ directory }) => directory !== undefined && liesIn(directory, pattern));
  return runsThere || paths.some((place) => reaches(place, pattern));
}

function reaches({ path, targets, access }: Place, folder: string): boolean {
  const start = segmentsOf(path).slice(0, segmentsOf(folder).length).join('/');
  if (!startsUnknown(path) && canName(start, folder)) return true;
  return targets.some((target) => liesIn(target, folder) || (access === 'write' && liesIn(folder, target)));
}
