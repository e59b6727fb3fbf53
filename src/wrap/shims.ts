import { userHome } from '../config/home.js';
import { type Files, within } from '../runners/files.js';
import type { LocatedCheck } from '../runners/types.js';
import { parseCommandLine } from '../shell/parse.js';
import type { CommandLine, Redirect, SimpleCommand } from '../shell/types.js';

/** A shell function that stands in for a program during one call. */
export interface Shim {
  name: string;
  /** `always` lets the program appear mid-line (`. .venv/bin/activate && pytest`). */
  when: 'always' | 'if-found' | 'if-found-in-bash';
  how: 'call' | 'exec';
  /** Calls with another first argument bypass the recorder. Empty: none do. */
  firstArguments: string[];
}

const PLAIN_NAME = /^[\w./@+][\w./@+-]*$/;
const PLAIN_ARGUMENT = /^[\w./@+:=-]+$/;
const NEVER_SHADOWED = new Set(['.', 'builtin', 'command', 'eval', 'exec', 'source', 'sudo', 'time']);
const PROBES = new Set(['command', 'hash', 'type', 'whence', 'where', 'which']);
const PROBE_WORD = /\b(?:command -|hash|type|whe|which)/;
/** Under a limit on memory, processes or file size Node may not start, and it lifts a soft one on open files. */
const HARMLESS_LIMIT = /^ulimit(?:\s+-[Hacdflmnstuv]+(?:\s+unlimited)?|\s+-[Hclns]+\s+\w+)*(?:\s+\d?>.*)?$/;

/** Where zsh treats a function's status otherwise than a program's, and what in a line would let that show. */
const ZSH_QUIRKS: { use(command: SimpleCommand): boolean; shownBy: RegExp }[] = [
  // It is 0 if the function's stream goes both to a pipe and to a file.
  {
    use: ({ piped, redirects }) => piped && redirects.some(({ operator }) => operator !== '>&'),
    shownBy: /pipe_?(?:fail|status)/i,
  },
  // A negated success ends the shell.
  { use: ({ negated }) => negated === true, shownBy: /^set(?:opt)?\s.*(?:-\w*e|err_?exit)/i },
];

/** The shims that record a line's checks without changing what the line does. Other checks are observed. */
export function planShims(line: CommandLine, checks: LocatedCheck[], sourced: string[]): Shim[] {
  if (line.commands.some(limitsRecorder)) return [];
  const sites = checks.filter(({ nested }) => !nested).map(({ site }) => site);
  const names = [...new Set(sites.map(programName))].filter(
    (name) => PLAIN_NAME.test(name) && !NEVER_SHADOWED.has(name),
  );
  return names.flatMap((name) => planShim(name, usesOf(name, sites), line.commands, sourced) ?? []);
}

/** The text of the files that the line sources, whose commands see the shims too. */
export function sourcedTexts({ commands }: CommandLine, cwd: string, files: Files): string[] {
  return [...usesOf('.', commands), ...usesOf('source', commands)].flatMap(({ words: [, file], directory = '.' }) =>
    file ? (files.read(within(within(cwd, directory), expandHome(file.value))) ?? []) : [],
  );
}

export function isShimmed({ site, nested }: LocatedCheck, shims: Shim[]): boolean {
  return !nested && shims.some(({ name }) => name === programName(site));
}

function planShim(
  name: string,
  sites: SimpleCommand[],
  commands: SimpleCommand[],
  sourced: string[],
): Shim | undefined {
  const uses = usesOf(name, commands);
  const jobs = uses.filter(({ background }) => background === 'alone');
  const how = jobs.length === uses.length ? 'exec' : 'call';
  // Behind a function that is not replaced, `kill $!` would hit a shell and leave the program running.
  if (jobs.length > 0 && how === 'call' && usesOf('kill', commands).length > 0) return undefined;
  const when = whenToDefine(name, [...commands, ...linesThatMayProbe(name, sourced)]);
  const safeWhen = when && differsInZsh(uses, commands) ? 'if-found-in-bash' : when;
  const firsts = sites.map(({ words: [, first] }) => (first?.literal && !first.pattern ? first.value : ''));
  const firstArguments = firsts.every((first) => PLAIN_ARGUMENT.test(first)) ? [...new Set(firsts)] : [];
  return safeWhen && { name, when: safeWhen, how, firstArguments };
}

/** A function answers `command -v` and its kin in place of the program, so a probe limits when there may be one. */
function whenToDefine(name: string, commands: SimpleCommand[]): Shim['when'] | undefined {
  const probes = commands.filter((command) => probesFor(command, name));
  if (probes.length === 0) return mayAppearMidLine(name, commands) ? 'always' : 'if-found';
  const shown = probes.filter(({ redirects }) => !redirects.some(discardsOutput));
  if (shown.length === 0) return 'if-found';
  // Only zsh's `which` is a builtin that sees functions.
  return shown.every((probe) => programName(probe) === 'which') ? 'if-found-in-bash' : undefined;
}

/** Such a file can be long, so only these lines are parsed. */
function linesThatMayProbe(name: string, texts: string[]): SimpleCommand[] {
  const lines = texts
    .flatMap((text) => text.split('\n'))
    .filter((line) => line.includes(name) && PROBE_WORD.test(line));
  const commands = lines.flatMap((line) => parseCommandLine(line).commands);
  return commands.filter(({ words }) => words.some(({ value }) => value === name));
}

function limitsRecorder(command: SimpleCommand): boolean {
  return programName(command) === 'ulimit' && !HARMLESS_LIMIT.test(command.source);
}

function differsInZsh(uses: SimpleCommand[], commands: SimpleCommand[]): boolean {
  return ZSH_QUIRKS.some(({ use, shownBy }) => uses.some(use) && commands.some(({ source }) => shownBy.test(source)));
}

function mayAppearMidLine(name: string, [first]: SimpleCommand[]): boolean {
  return !first || programName(first) !== name || 'PATH' in first.assignments;
}

function probesFor(command: SimpleCommand, name: string): boolean {
  const program = programName(command);
  const args = command.words.slice(1);
  if (!PROBES.has(program) || (program === 'command' && !/^-p?[vV]/.test(args[0]?.value ?? ''))) return false;
  return args.some(({ value, literal }) => value === name || !literal);
}

function discardsOutput({ descriptor = 1, target }: Redirect): boolean {
  return descriptor === 1 && target?.value === '/dev/null';
}

function usesOf(name: string, commands: SimpleCommand[]): SimpleCommand[] {
  return commands.filter((command) => programName(command) === name);
}

function programName({ program = '' }: SimpleCommand): string {
  return expandHome(program);
}

function expandHome(path: string): string {
  return path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => userHome());
}
