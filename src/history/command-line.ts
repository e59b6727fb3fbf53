import { locateChecks } from '../runners/locate.js';
import type { LocatedCheck, RunnerContext } from '../runners/types.js';
import { parseCommandLine } from '../shell/parse.js';
import type { CommandLine } from '../shell/types.js';
import { outputFiles } from '../shell/writes.js';
import { lookalikeOf } from './lookalikes.js';
import { commitAt } from './opaque.js';
import { resolvePath } from './paths.js';
import { editsOf } from './shell-edits.js';
import type { FileEdit } from './types.js';

/** What a shell call does, as far as its text says. Paths are absolute. */
export interface Effects {
  line: CommandLine;
  checks: LocatedCheck[];
  /** The checks, commits and edits, in the order in which they happen. */
  sequence: (LocatedCheck | FileEdit)[];
  /** The files that take the output of its checks. */
  sinks: string[];
  lookalikes: string[];
}

const LOOKING_COMMANDS = [
  'rg|grep|cat|ls|head|tail|wc|nl|sort|jq|ps|pwd|cd|echo|printf|sleep|true|which|mkdir|gh|sed -n',
  'git (?:status|diff|log|show|add|branch|push|fetch|grep|remote|rev-parse|ls-files)',
];
const LOOKS_ONLY = new RegExp(`^ *(?:(?:${LOOKING_COMMANDS.join('|')})(?: |$)|$)`);
/** Quoted text that holds no substitution, escaped characters, and redirects that write no file. */
const HARMLESS = /'[^']*'|"(?:[^"\\$`]|\\.)*"|\\.|2>(?:&1|\/dev\/null)(?![^\s;&|)])/g;
const COMMAND_BOUNDARY = /[;&|(`\n]+/;
const LONGEST_GLANCE = 2000;

/** True for many of the calls that only look at files, which are most calls and need not be parsed. */
export function onlyLooks(text: string): boolean {
  if (text.length > LONGEST_GLANCE) return false;
  const bare = text.replace(HARMLESS, '_');
  return !/[>"']/.test(bare) && bare.split(COMMAND_BOUNDARY).every((part) => LOOKS_ONLY.test(part));
}

export function effectsOf(text: string, cwd: string, context: RunnerContext): Effects {
  const line = parseCommandLine(text);
  const checks = locateChecks(line, { ...context, cwd });
  const effects: Effects = { line, checks, sequence: [], sinks: [], lookalikes: [] };

  for (const command of line.commands) {
    const inDirectory = (path: string) => resolvePath(cwd, command.directory ?? '', path);
    const placed = (edit: FileEdit) => ({
      ...edit,
      path: inDirectory(edit.path),
      copyOf: edit.copyOf && inDirectory(edit.copyOf),
      byShell: true,
    });
    const own = checks.filter(({ site }) => site === command);
    const commit = commitAt(command, cwd);
    effects.sequence.push(...(commit ? [commit] : own));

    const lookalike = own.some(({ check }) => check.categories.length > 0) ? undefined : lookalikeOf(command);
    if (lookalike) effects.lookalikes.push(lookalike);

    const carriesOutput = own.length > 0 || checks.some(({ site }) => command.upstream.includes(site));
    if (carriesOutput) effects.sinks.push(...outputFiles(command).map(inDirectory));
    else effects.sequence.push(...editsOf(command).map(placed));
  }
  return effects;
}
