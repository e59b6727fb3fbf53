import { posix } from 'node:path';
import { byName, hasFlag, names, parseOptions, valuesOf } from '../options.js';
import { resolvePath } from '../paths.js';
import type { Call } from '../types.js';
import { DOWNLOADED, EVERY_NAME, isKnown, LISTED, SOMETHING } from '../unknown.js';
import { parseSearch } from './find.js';
import type { ReadFile } from './scripts.js';

type Printer = (call: Call, read: ReadFile) => string | undefined;

const DOWNLOADERS = 'curl wget wget2 fetch http https xh aria2c nc ncat netcat';
const LONGEST_OUTPUT = 1_048_576;

const PRINTERS = byName<Printer>({
  [DOWNLOADERS]: () => DOWNLOADED,
  echo: ({ args }) => withNewlines(args.filter((arg) => !/^-[neE]+$/.test(arg)).join(' ')),
  printf: ({ args: [format = '', ...values] }) => {
    const filled = format.replace(/%[sb]/g, () => values.shift() ?? '');
    return withNewlines([filled, ...values].join('\n'));
  },
  cat: ({ args, input }, read) => {
    const files = parseOptions(args).operands;
    return files.length > 0 ? files.map((file) => read(file) ?? SOMETHING).join('\n') : input;
  },
  tee: ({ input }) => input,
  base64: ({ args, input = SOMETHING }) => {
    const decodes = hasFlag(parseOptions(args), '-d -D --decode') && isKnown(input);
    return decodes ? Buffer.from(input, 'base64').toString() : undefined;
  },
  pwd: ({ directory }) => directory,
  dirname: ({ args: [path = ''] }) => (isKnown(path) ? posix.dirname(path) : undefined),
  'realpath readlink': ({ args, directory }) => resolvePath(directory, args.at(-1) ?? '.'),
  which: ({ args }) => args.at(-1) && `/usr/bin/${args.at(-1)}`,
  command: ({ args }) => args.at(-1) && `/usr/bin/${args.at(-1)}`,
  find: ({ args }) => (args.includes('-printf') ? undefined : parseSearch(args).found.join('\n')),
  ls: ({ args }) => {
    const options = parseOptions(args);
    if (options.operands.length === 0) return EVERY_NAME;
    return hasFlag(options, '-d') ? options.operands.join('\n') : LISTED;
  },
  'fd fdfind': () => LISTED,
  git: ({ args }) => (args[0] === 'ls-files' || args.includes('--name-only') ? LISTED : undefined),
  'grep egrep rg': (call) =>
    hasFlag(parseOptions(call.args), '-l -L --files-with-matches') ? LISTED : someLines(call),
  'sort uniq head tail': someLines,
});

/** What a call prints, as far as the line shows it. */
export function outputOf(call: Call, read: ReadFile): string {
  const printed = PRINTERS.get(call.program)?.(call, read);
  if (printed !== undefined && printed.length <= LONGEST_OUTPUT) return printed;
  return call.input?.includes(DOWNLOADED) ? DOWNLOADED : SOMETHING;
}

/** The files in which that output ends up. */
export function savedFiles({ program, args, outputFiles }: Call): string[] {
  if (program === 'tee') return [...outputFiles, ...parseOptions(args).operands];
  if (!names(DOWNLOADERS).includes(program)) return outputFiles;
  const naming = program.startsWith('wget') ? '-O --output-document' : '-o --output';
  const placing = '-P --directory-prefix --output-dir';
  const options = parseOptions(args, `${naming} ${placing}`);
  const named = valuesOf(options, naming);
  const usesRemoteName = program === 'curl' ? hasFlag(options, '-O --remote-name') : named.length === 0;
  const remoteNames = options.operands.map((url) => posix.basename(url.split('?', 1)[0] ?? ''));
  const [folder = '.'] = valuesOf(options, placing);
  return [...outputFiles, ...named, ...(usesRemoteName ? remoteNames.map((name) => `${folder}/${name}`) : [])];
}

/** Part of a list of files is still one, but no longer everything in a folder. */
function someLines({ input }: Call): string | undefined {
  const list = input?.replaceAll(EVERY_NAME, `${LISTED}/${LISTED}`);
  return list?.includes(LISTED) ? list : undefined;
}

function withNewlines(text: string): string {
  return text.replaceAll('\\n', '\n');
}
