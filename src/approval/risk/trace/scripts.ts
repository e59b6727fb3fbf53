import { quoteAll } from '../../../shell/quote.js';
import { parseGit } from '../git.js';
import { byName, hasFlag, names, parseOptions, valuesOf } from '../options.js';
import { SOMEWHERE } from '../paths.js';
import type { Call } from '../types.js';

/** Source code that a call runs. */
export interface Script {
  text: string;
  language: 'shell' | 'other';
  /** `$0`. */
  name?: string;
  args?: string[];
  directory?: string;
  /** The call does nothing but run this text. */
  transparent?: boolean;
}

/** The text that the line has put in a file, if it has. */
export type ReadFile = (path: string) => string | undefined;
type Reader = (call: Call, read: ReadFile) => Script | undefined;

const STANDARD_INPUT = names('- /dev/stdin /dev/fd/0 /proc/self/fd/0');
const PLAIN_SHELL_FLAG = /^-[celuxo]+$/;
const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';

const READERS = byName<Reader>({
  'sh bash zsh dash ksh ash mksh fish csh tcsh': shellScript,
  'source .': (call, read) => shell(fileOrInput(call.args[0], call, read), { args: call.args.slice(1) }),
  eval: ({ args }) => shell(args.filter((arg, index) => index > 0 || arg !== '--').join(' ')),
  trap: ({ args }) => shell(parseOptions(args).operands[0]),
  watch: ({ args }) => shell(parseOptions(args, '-n --interval', { stopAtOperand: true }).operands.join(' ')),
  'su runuser': (call) => shell(commandOption(call) ?? call.input),
  'script flock': (call) => shell(commandOption(call)),
  'sudo doas': ({ args, input }) => {
    const options = parseOptions(args, '-u -g', { stopAtOperand: true });
    return options.operands.length === 0 && hasFlag(options, '-s -i --shell --login') ? shell(input) : undefined;
  },
  ssh: ({ args, input }) => {
    const remote = parseOptions(args, SSH_VALUED, { stopAtOperand: true }).operands.slice(1);
    return shell(remote.join(' ') || input, { directory: SOMEWHERE });
  },
  'at batch': ({ input }) => shell(input),
  git: gitScript,
  'awk gawk mawk': ({ args }) => ({ text: parseOptions(args, '-F -v -f').operands[0] ?? '', language: 'other' }),
  python: interpreter('-c', '-W -X', '-m'),
  'node bun': interpreter('-e -p --eval --print', '-r --require --import --input-type'),
  'perl ruby': interpreter('-e -E', '-I -M -m -r'),
  php: interpreter('-r', '-d'),
  'pwsh lua': interpreter('-c -e'),
});

/** The code that a call runs, where the line itself shows it. */
export function scriptOf(call: Call, read: ReadFile): Script | undefined {
  const reader = READERS.get(call.program.replace(/^python[\d.]+$/, 'python'));
  if (reader) return reader(call, read);
  const [path = ''] = call.argv;
  const text = path.includes('/') ? read(path) : undefined;
  const isOtherLanguage = text?.startsWith('#!') && !/sh\b/.test(text.split('\n', 1)[0] ?? '');
  return isOtherLanguage ? undefined : shell(text, { args: call.args });
}

function shellScript(call: Call, read: ReadFile): Script | undefined {
  const args = call.args.map((arg) => arg.replace(/^\+(?=[a-zA-Z]+$)/, '-'));
  const options = parseOptions(args, '-o -O --rcfile --init-file', { stopAtOperand: true });
  const [first, ...rest] = options.operands;
  if (hasFlag(options, '-n --version --help')) return undefined;
  if (hasFlag(options, '-s') && !hasFlag(options, '-c')) return shell(call.input, { args: options.operands });
  if (!hasFlag(options, '-c')) return shell(fileOrInput(first, call, read), { args: rest });
  const isPlain = options.flags.every(
    ({ name, value = 'pipefail' }) => PLAIN_SHELL_FLAG.test(name) && value === 'pipefail',
  );
  const transparent = isPlain && ['sh', 'bash', 'zsh', 'dash'].includes(call.program);
  return shell(first, { name: rest[0], args: rest.slice(1), transparent });
}

function interpreter(inline: string, valued = '', module = ''): Reader {
  return (call, read) => {
    const options = parseOptions(call.args, `${inline} ${valued} ${module}`, { stopAtOperand: true });
    if (hasFlag(options, `${module} --version --check`)) return undefined;
    const text = valuesOf(options, inline).join('\n') || fileOrInput(options.operands[0], call, read);
    return text === undefined ? undefined : { text, language: 'other' };
  };
}

function gitScript(call: Call): Script | undefined {
  const { options, subcommand, args, directory } = parseGit(call);
  const aliasStart = `alias.${subcommand}=`;
  const alias = valuesOf(options, '-c')
    .find((setting) => setting.startsWith(aliasStart))
    ?.slice(aliasStart.length);
  if (alias)
    return shell(`${alias.startsWith('!') ? alias.slice(1) : `git ${alias}`} ${quoteAll(args)}`, { directory });
  if (subcommand === 'rebase')
    return shell(valuesOf(parseOptions(args, '-x --exec'), '-x --exec').join('\n') || undefined, { directory });
  if (subcommand !== 'submodule' || args[0] !== 'foreach') return undefined;
  return shell(parseOptions(args.slice(1), '', { stopAtOperand: true }).operands.join(' '), { directory });
}

function commandOption({ args }: Call): string | undefined {
  return valuesOf(parseOptions(args, '-c --command'), '-c --command')[0];
}

function fileOrInput(path: string | undefined, { input }: Call, read: ReadFile): string | undefined {
  return path === undefined || STANDARD_INPUT.includes(path) ? input : read(path);
}

function shell(text: string | undefined, details?: Partial<Script>): Script | undefined {
  return text === undefined ? undefined : { text, language: 'shell', ...details };
}
