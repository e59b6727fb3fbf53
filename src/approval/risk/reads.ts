import { parseGit } from './git.js';
import { byName, hasFlag, names, parseOptions, valuesOf } from './options.js';
import { resolvePath } from './paths.js';
import { inSecretFolder, isSecretPath, isSecretVariable } from './secrets.js';
import { filesOpenedIn } from './trace/foreign.js';
import type { Trace } from './trace/scope.js';
import { scriptOf } from './trace/scripts.js';
import type { Call, Surroundings } from './types.js';
import { isKnown, LISTED } from './unknown.js';

const TEXT_ONLY = names('echo printf basename dirname tr seq sleep expr true false : which type export');
const NAMES_ONLY = names('ls tree find fd stat test [ du df cd pushd realpath readlink wc file touch mkdir rm chmod');
const SEARCH_VALUED = `-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude --exclude-dir --context`;
const RG_VALUED = `${SEARCH_VALUED} -g -t -T -r -j -M -E --glob --iglob --type --type-not --replace --max-depth`;

/** Programs whose first operand is a pattern or a script, with their flags that take a value. */
const SCRIPTED = byName({
  'grep egrep fgrep zgrep': SEARCH_VALUED,
  'rg ag ack': RG_VALUED,
  sed: '-e -f --expression',
  'awk gawk mawk': '-F -v -f',
  'jq yq': '',
});
const ALWAYS_RECURSIVE = names('rg ag ack tar zip rsync diff git');
const RECURSIVE_FLAGS = '-r -R -a -d --recursive --dereference-recursive --directories';

const PRINTS_SECRETS = byName<(args: string[]) => boolean>({
  env: (args) => parseOptions(args, '-u -C').operands.every((arg) => arg.includes('=')),
  printenv: (args) =>
    parseOptions(args).operands.length === 0 || args.some((arg) => isSecretVariable(arg) || !isKnown(arg)),
  set: (args) => args.length === 0,
  'export declare typeset': (args) => args.includes('-p') || parseOptions(args).operands.length === 0,
  ps: (args) => /^[a-zA-Z]*e[a-zA-Z]*$/.test(args[0] ?? '') || args.some((arg) => /^(?:-[a-zA-Z]*E|ew*$)/.test(arg)),
  'jq yq': (args) => args.some((arg) => /\$ENV|(?<![.\w"-])(?:str)?env\b/.test(arg)),
  'awk gawk mawk': (args) => args.some((arg) => arg.includes('ENVIRON')),
  gh: ([group, ...rest]) => group === 'auth' && rest.some((arg) => ['token', '-t', '--show-token'].includes(arg)),
  kubectl: (args) => args.some((arg) => /(?:^|,)secrets?\b|^--raw/i.test(arg)),
  security: ([verb = '']) => /^(?:find-|dump-|export)/.test(verb),
  'npm pnpm yarn': (args) => args.includes('config') && args.some(isSecretVariable),
});

/** The arguments of a call that may name files, as written. */
export function fileArguments(call: Call): string[] {
  const { program, args, inputFiles, transparent } = call;
  if (transparent || TEXT_ONLY.includes(program)) return inputFiles;
  const valued = SCRIPTED.get(program);
  if (valued === undefined) return [...inputFiles, ...args.flatMap(pathsIn)];
  const options = parseOptions(args, valued);
  const hasScriptFlag = hasFlag(options, '-e -f --regexp --file --expression --files');
  const isPattern = (name: string) =>
    ['-e', '--regexp', '--expression', '-F'].includes(name) || name.startsWith('--exclude');
  const values = options.flags.flatMap(({ name, value }) =>
    value && !isPattern(name) && !value.startsWith('!') ? [value] : [],
  );
  const [script = '', ...files] = options.operands;
  const scriptIsFile = script !== '' && (hasScriptFlag || call.globs.has(script));
  const paths = scriptIsFile ? [script, ...files] : files;
  const searchesHere = paths.length === 0 && isRecursive(call) && valuesOf(options, '-f').length === 0;
  return [...inputFiles, ...values, ...paths, ...(searchesHere ? ['.'] : [])];
}

/** Whether the line may show a secret: from a file, from the environment, or from a program that keeps some. */
export function readsSecrets({ calls, environment }: Trace, surroundings: Surroundings): boolean {
  if ([...environment].some(isSecretVariable)) return true;
  // With `ls -a | xargs cat`, what one command only names another one reads.
  const passesNames = calls.some(
    (call) => readsContents(call) && fileArguments(call).some((path) => path.includes(LISTED)),
  );
  return calls.some((call, index) => {
    const startsOthers = call.program === 'env' && calls[index + 1]?.source === call.source;
    if (!startsOthers && PRINTS_SECRETS.get(call.program)?.(call.args)) return true;
    const directory = call.program === 'git' ? parseGit(call).directory : call.directory;
    const script = scriptOf(call, () => undefined);
    const opened = script?.language === 'other' ? filesOpenedIn(script.text) : [];
    return [...fileArguments(call), ...opened].some((argument) => {
      if (!passesNames && !readsContents(call)) return inSecretFolder(resolvePath(directory, argument));
      const recursive = isRecursive(call) || (passesNames && !readsContents(call));
      const path = argument.replaceAll(LISTED, '_');
      return isSecretPath(path.startsWith('/') ? path : `${directory}/${path}`, { ...surroundings, recursive });
    });
  });
}

/** It shows the contents of a file that only the shell can name. */
export function readsUnknownFile(call: Call): boolean {
  const isUnknown = (path: string) => !isKnown(resolvePath(call.directory, path.replaceAll(LISTED, '_')));
  return readsContents(call) && fileArguments(call).some((path) => call.guessed || isUnknown(path));
}

function readsContents({ program, args, inputFiles }: Call): boolean {
  // A file that is taken for a list of names is shown in the errors.
  const readsList = args.some(
    (arg) => /^--(?:files0?-from|fromfile)/.test(arg) || (program === 'file' && arg === '-f'),
  );
  return !NAMES_ONLY.includes(program) || inputFiles.length > 0 || readsList;
}

function isRecursive({ program, args }: Call): boolean {
  return (
    ALWAYS_RECURSIVE.includes(program) || (/grep$|^s?cp$/.test(program) && hasFlag(parseOptions(args), RECURSIVE_FLAGS))
  );
}

/** A path may follow a prefix: `--file=.env`, `HEAD:.env`, `@.env`. */
function pathsIn(arg: string): string[] {
  const suffix = arg.slice(Math.max(...['=', ':', '@'].map((mark) => arg.lastIndexOf(mark))) + 1);
  const whole = arg.startsWith('-') ? arg.replace(/^-+[\w-]*=?/, '') : arg;
  return [...new Set([whole, arg.includes('://') || suffix === arg ? '' : suffix])].filter(Boolean);
}
