import { basename, dirname, join, relative, resolve } from 'node:path';
import { liesIn } from '../../approval/risk/paths.js';
import type { Action, Subject } from '../../approval/types.js';
import { userHome } from '../../config/home.js';
import { readJsonc } from '../../config/load.js';
import { isRecord } from '../../config/validate.js';
import { isIgnored } from '../../gate/ignore.js';
import { listFolder } from '../../receipts/files.js';
import { matchesWildcard } from '../../runners/wildcard.js';
import { parseCommandLine } from '../../shell/parse.js';
import { findWorkTree } from '../../tree/git-layout.js';
import { textAt } from '../protocol.js';
import { claudeFolder, MANAGED_CLAUDE_FOLDERS } from './folder.js';

const RULE = /^([^(]*)(?:\((.*)\))?$/s;

/**
 * An ask or deny rule of the user's that may apply: a hook's approval would override it. In doubt a rule applies,
 * which costs no more than a prompt.
 */
export function matchingRule(subject: Subject, project: string): string | undefined {
  for (const file of settingsFiles(project)) {
    const bases = [project, subject.action.cwd, dirname(file)];
    const rule = rulesIn(file).find((text) => applies(text, subject, bases));
    if (rule) return rule;
  }
  return undefined;
}

function settingsFiles(project: string): string[] {
  const managed = MANAGED_CLAUDE_FOLDERS.flatMap((folder) => {
    const dropIns = join(folder, 'managed-settings.d');
    const names = listFolder(dropIns).filter((name) => name.endsWith('.json'));
    return [join(folder, 'managed-settings.json'), ...names.map((name) => join(dropIns, name))];
  });
  const user = claudeFolder(process.env);
  const folders = new Set([user, join(project, '.claude'), join(findWorkTree(project), '.claude')]);
  const own = [...folders].flatMap((folder) => [join(folder, 'settings.json'), join(folder, 'settings.local.json')]);
  return [...managed, join(user, 'remote-settings.json'), ...own];
}

function rulesIn(file: string): string[] {
  try {
    const settings = readJsonc(file);
    const permissions = isRecord(settings) && isRecord(settings.permissions) ? settings.permissions : {};
    return [permissions.deny, permissions.ask].flat().filter((rule) => typeof rule === 'string');
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
}

function applies(rule: string, subject: Subject, bases: string[]): boolean {
  const [, tool = '', specifier = ''] = RULE.exec(rule.trim()) ?? [];
  const { action } = subject;
  const isNamed = namesOf(action).some((name) => matchesWildcard(tool, name) || name.startsWith(`${tool}__`));
  if (specifier === '' || specifier === '*') return isNamed;
  // Claude Code holds a command's files against these too.
  if (tool === 'Read' || tool === 'Edit') return coversPath(specifier, subject, bases, tool === 'Edit');
  if (!isNamed) return false;
  if (action.kind === 'shell') return coversCommand(specifier, action.command, subject);
  if (action.kind !== 'other') return coversPath(specifier, subject, bases, false);
  return specifier.startsWith('domain:') ? coversDomain(specifier.slice('domain:'.length), action.input) : true;
}

function namesOf({ tool, kind }: Action): string[] {
  return [tool, { shell: 'Bash', read: 'Read', edit: 'Edit', other: tool }[kind]];
}

/** `git push:*` and `git push *` also stand for a bare `git push`. */
function coversCommand(specifier: string, line: string, { commands }: Subject): boolean {
  if (/^\w+:(?!\*$)/.test(specifier)) return true;
  const pattern = specifier.replace(/[: ]\*$/, '*').replace(/\\([()])/g, '$1');
  const written = parseCommandLine(line).commands.map(({ source }) => source);
  const effective = commands.flatMap(({ argv: [program = '', ...args] }) =>
    [program, basename(program)].map((name) => [name, ...args].join(' ')),
  );
  return [line, ...written, ...effective].some((text) => matchesWildcard(pattern, text.trim()));
}

function coversPath(specifier: string, { paths }: Subject, bases: string[], onlyChanges: boolean): boolean {
  const used = paths.filter(({ access }) => !onlyChanges || access !== 'read');
  const [roots, pattern] = anchor(specifier, bases);
  return used
    .flatMap(({ path, targets }) => [path, ...targets])
    .some((path) => roots.some((root) => liesIn(path, root) && isIgnored(relative(root, path), [pattern])));
}

/** The folders that a path pattern may start from, and the pattern as .gitignore would have it there. */
function anchor(specifier: string, bases: string[]): [roots: string[], pattern: string] {
  const pattern = specifier.replace(/\/\*\*$/, '');
  if (specifier.startsWith('//')) return [['/'], pattern.slice(1) || '*'];
  if (specifier.startsWith('~/')) return [[userHome()], pattern.slice(1) || '*'];
  if (specifier.startsWith('../')) return [['/'], resolve(bases[0] ?? '/', pattern)];
  return [[...bases, '/'], pattern.replace(/^\.(?:\/|$)/, '') || '*'];
}

function coversDomain(domain: string, input: unknown): boolean {
  const url = textAt(input, 'url') ?? '';
  return !URL.canParse(url) || matchesWildcard(`*${domain.toLowerCase()}`, new URL(url).hostname.replace(/\.$/, ''));
}
