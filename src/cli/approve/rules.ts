import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { prefixWords } from '../../approval/match.js';
import { assessCommand } from '../../approval/risk/assess.js';
import { addRule, draftFrom, idOf, type RuleDraft, removeRule } from '../../approval/rules.js';
import { loadApprovalSettings } from '../../approval/settings.js';
import { signatureOf, withHome } from '../../approval/subject.js';
import { readTimeline } from '../../approval/timeline.js';
import type { Entry, Rule } from '../../approval/types.js';
import { stalegreenHome } from '../../config/home.js';
import { quoteAll } from '../../shell/quote.js';
import { oneLine } from '../../text/plain.js';
import { realPath } from '../../tree/git-layout.js';
import { UserError } from '../errors.js';
import { shortPath } from '../setup.js';
import { print, printJson, table } from '../terminal.js';
import { currentProject, DECISION_PAINTS, loadRules } from './shared.js';

interface RuleOptions {
  exact?: boolean;
  path?: boolean;
  global?: boolean;
}

type Matcher = Pick<Rule, 'kind' | 'pattern'>;

const GLOBAL = ['--global', 'in every project'] as const;
const FROM_ENTRY = { promote: 'allow', demote: 'deny' } as const;

export function registerRules(approve: Command): void {
  for (const list of ['allow', 'deny'] as const) {
    approve
      .command(list)
      .description(`put a command prefix, an exact command or a path on this project's ${list}list`)
      .argument('<pattern...>', "such as 'npm install'; in quotes if it has flags")
      .addOption(
        new Option('--prefix', 'commands that start with these words (the default)').conflicts(['exact', 'path']),
      )
      .addOption(new Option('--exact', 'this command line and no other').conflicts('path'))
      .showHelpAfterError(`A pattern with flags goes in quotes: stalegreen approve ${list} 'npm install -g'`)
      .option('--path', 'this file, or all in this folder')
      .option(...GLOBAL)
      .action((words: string[], options: RuleOptions) => {
        add({ list, ...matcherOf(words, options), project: currentProject(), source: 'command' }, options);
        if (list === 'allow' && !options.path) warnIfDangerous(textOf(words));
      });
  }
  for (const [name, list] of Object.entries(FROM_ENTRY)) {
    entryCommand(approve, name, `put exactly that call on its project's ${list}list`, (entry) => {
      if (list === 'allow') refuseIfUseless(entry);
      return draftFrom(entry, list, 'timeline');
    });
  }
  entryCommand(approve, 'accept', 'allow the prefix that the reviewer suggested', ({ id, suggestion }) => {
    if (!suggestion) throw new UserError(`the reviewer suggested no rule for ${id}`);
    return { list: 'allow', kind: 'prefix', pattern: suggestion, source: 'suggestion' };
  });
  approve
    .command('rules')
    .description('list the rules that apply in this project')
    .option('--all', 'those of every project')
    .option('--json', 'print JSON')
    .action(listRules);
  approve
    .command('remove')
    .description('remove a rule')
    .argument('<rule>', 'an id from `approve rules`')
    .action(remove);
}

function entryCommand(approve: Command, name: string, description: string, draft: (entry: Entry) => RuleDraft): void {
  approve
    .command(name)
    .description(description)
    .argument('<entry>', 'an id from `approve log`')
    .option(...GLOBAL)
    .action((id: string, options: RuleOptions) => {
      const [entry] = readTimeline(stalegreenHome(), { limit: 1, matches: (candidate) => candidate.id === id });
      if (!entry) throw new UserError(`the timeline has no entry "${oneLine(id, 60)}"; see \`stalegreen approve log\``);
      add({ ...draft(entry), project: entry.project }, options);
    });
}

function refuseIfUseless({ by, reason }: Entry): void {
  if (by === 'danger' || by === 'settings' || by === 'unclear')
    throw new UserError(`no rule can allow this call: ${reason}`);
}

/** No refusal: `git restore` is dangerous as it stands, but as a prefix also covers `git restore --staged`. */
function warnIfDangerous(command: string): void {
  const { dangerousPrefixes } = loadApprovalSettings(stalegreenHome()).settings;
  const { risk, reason } = assessCommand(command, { dangerousPrefixes });
  if (risk === 'dangerous') print(`Dangerous commands are denied whatever the rules: ${reason}.`);
}

function textOf(words: string[]): string {
  return words.length === 1 ? (words[0] as string) : quoteAll(words);
}

function matcherOf(words: string[], { exact, path }: RuleOptions): Matcher {
  const text = textOf(words);
  if (!text.trim()) throw new UserError('the pattern is empty');
  if (path && (words.length > 1 || /[*?]/.test(text)))
    throw new UserError('--path takes one file or folder, not a glob');
  if (path) return { kind: 'path', pattern: realPath(resolve(withHome(text))) };
  const project = currentProject();
  if (exact)
    return {
      kind: 'signature',
      pattern: signatureOf({ kind: 'shell', tool: '', command: text, cwd: project }, project),
    };
  const prefix = prefixWords(text);
  if (prefix?.length) return { kind: 'prefix', pattern: quoteAll(prefix) };
  throw new UserError(
    'a prefix is the plain first words of one command, with no wildcard; for a whole line use --exact',
  );
}

function add(draft: RuleDraft, { global }: RuleOptions): void {
  const home = stalegreenHome();
  const scoped = global ? { ...draft, project: undefined } : draft;
  const former = loadRules().find(({ id }) => id === idOf(scoped));
  const { id, list, kind, pattern, project } = addRule(home, scoped);
  print(oneLine(`${id}: ${list} the ${kind} \`${pattern}\` in ${project ? shortPath(project) : 'every project'}`));
  if (former && former.list !== list) print(`It is no longer on the ${former.list}list.`);
  if (loadApprovalSettings(home).settings.mode === 'off')
    print('Approvals are off. `stalegreen approve mode review` turns them on.');
}

function listRules({ all, json }: { all?: boolean; json?: boolean }): void {
  const rules = loadRules(all ? undefined : currentProject());
  const rows = rules.map(({ id, list, kind, pattern, project, source, isConfined }) => {
    const scope = project && (all ? shortPath(project) : 'project');
    return [
      id,
      { text: list, paint: DECISION_PAINTS[list] },
      kind,
      pattern,
      `${scope ?? 'global'}${isConfined ? ', no escalation' : ''}`,
      source,
    ];
  });
  if (json) printJson(rules);
  else if (rules.length === 0) print("No rules. Add one with, say, `stalegreen approve allow 'npm install'`.");
  else print(table([['ID', 'LIST', 'KIND', 'PATTERN', 'SCOPE', 'FROM'], ...rows]));
}

function remove(id: string): void {
  if (!removeRule(stalegreenHome(), id))
    throw new UserError(`there is no rule "${oneLine(id, 60)}"; see \`stalegreen approve rules --all\``);
  print(`Removed ${id}.`);
}
