import { posix } from 'node:path';
import { names } from '../options.js';
import { resolvePath } from '../paths.js';
import { declaredBy } from '../trace/variables.js';
import type { Call } from '../types.js';
import { isKnown, LISTED } from '../unknown.js';
import { isSink } from '../writes.js';
import { isReadOnlyGit } from './git.js';
import { ALWAYS_READ_ONLY, ANSWERS_VERSION, PROGRAM_FORMS } from './programs.js';
import { TOOL_FORMS } from './tools.js';

const OPEN_ARGUMENT = 'has an argument that only the shell knows, which could be any flag';
const SYSTEM_FOLDERS = names('/bin /usr/bin /sbin /usr/sbin');
const DISPLAY_VARIABLE = /^(?:LANG|LC_[A-Z]+|TZ|NO_COLOR|FORCE_COLOR|CLICOLOR|COLUMNS|LINES|TERM|CI)$/;
/** Names that scripts use for their own values, and that no program reads from its environment. */
const SCRATCH_VARIABLE =
  /^(?:[a-z][a-z\d_]*|[A-Z]\d?|(?:SRC|LOG|OUT|BASE|ROOT|REPO|PKG|TARGET|NAME|PATTERN|FILES?|DIR)(?:_DIR|_FILE)?)$/;
const LOWER_CASE_SETTING = /path$|_proxy$|^npm_|^(?:read)?nullcmd$|^(?:commands|functions|aliases|options)$/;

/** Why a call is not known to be read-only, as the end of a sentence about it. */
export function objectionTo(call: Call): string | undefined {
  const sideEffect = sideEffectOf(call);
  if (sideEffect) return sideEffect;
  if (call.background) return 'is left running in the background';
  const [path] = call.argv;
  if (path === undefined) return undefined;
  if (path.includes('/') && !SYSTEM_FOLDERS.includes(posix.dirname(path))) return 'runs a program by its path';

  if (call.transparent || ALWAYS_READ_ONLY.includes(call.program)) return undefined;
  if (!isReadOnlyForm(call)) return 'is not known to be read-only';
  return hasOpenArgument(call) ? OPEN_ARGUMENT : undefined;
}

/** What the shell does around the program. */
export function sideEffectOf(call: Call): string | undefined {
  const written = call.outputFiles.find((file) => !isSink(resolvePath(call.directory, file)));
  if (written !== undefined) return `writes to ${written}`;
  if (call.inputFiles.some((file) => /^\/dev\/(?:tcp|udp)\//.test(file))) return 'opens a network connection';
  const assigned = [...call.assigns, ...declaredBy(call).map(([name]) => name)];
  const setting = assigned.find((name) => !isHarmlessVariable(name, call));
  return setting === undefined ? undefined : `sets ${setting}, which may change what programs do`;
}

function isHarmlessVariable(name: string, { program, source }: Call): boolean {
  // A subscript is arithmetic, and `+=` builds a value that the trace does not see.
  if (source.includes(`${name}[`) || source.includes(`${name}+=`)) return false;
  if (name === 'IFS') return program === 'read';
  if (name === 'PAGER' || name === 'GIT_PAGER') return /^(?:(?:GIT_)?PAGER=cat +)+git [^=]*$/.test(source);
  return DISPLAY_VARIABLE.test(name) || (SCRATCH_VARIABLE.test(name) && !LOWER_CASE_SETTING.test(name));
}

function isReadOnlyForm(call: Call): boolean {
  const { program, args } = call;
  const asksVersion = args.length === 1 && (args[0] === '--version' || args[0] === '--help');
  if (asksVersion && ANSWERS_VERSION.includes(program)) return true;
  if (program === 'git') return isReadOnlyGit(call);
  return (PROGRAM_FORMS.get(program) ?? TOOL_FORMS.get(program))?.(args) ?? false;
}

/** An argument that may turn out to be a flag, a script or a subcommand. */
function hasOpenArgument({ program, args, globs, guessed, source }: Call): boolean {
  if (guessed) return !(program === 'printf' && /^printf '[^']*' /.test(source));
  const isOpen = (arg: string) => !isKnown(arg) || globs.has(arg);
  if (program === 'printf') return isOpen(args[0] ?? '');
  if (program === 'test' || program === '[')
    return args.some((arg, index) => isOpen(arg) && !/^(?:-[a-zL]+|!?=)$/.test(args[index - 1] ?? ''));
  const end = program === 'git' || program === 'rg' ? args.indexOf('--') : -1;
  const takesFiles = names('sed awk gawk mawk sort rg jq file find tree git').includes(program);
  return (end === -1 ? args : args.slice(0, end)).some((arg, index) => {
    const isPath =
      takesFiles && (index > 0 || !['git', 'sed', 'awk', 'gawk', 'mawk'].includes(program)) && startsAsPath(arg);
    return isOpen(arg) && !isPath;
  });
}

/** Its fixed start shows that it is a file in a folder, and no unknown text can split off another argument. */
function startsAsPath(arg: string): boolean {
  return /^(?:\w[\w.-]+|\.{0,2})\//.test(arg) && isKnown(arg.replaceAll(LISTED, ''));
}
