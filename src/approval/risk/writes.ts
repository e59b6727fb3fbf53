import { byName, hasFlag, parseOptions, valuesOf } from './options.js';
import { resolvePath } from './paths.js';
import { parseSearch } from './trace/find.js';
import { savedFiles } from './trace/output.js';
import type { Call } from './types.js';

const SINKS = /^\/dev\/(?:null|stdout|stderr|tty|fd\/[12])$/;

const WRITERS = byName<(args: string[]) => string[]>({
  'dd dcfldd': (args) => args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice('of='.length)),
  'cp mv install ln rsync': (args) => {
    const options = parseOptions(args, '-t --target-directory');
    const folders = valuesOf(options, '-t --target-directory');
    return folders.length > 0 ? folders : options.operands.slice(-1);
  },
  tar: ([mode = '', ...rest]) => (/^-?[a-z]*c[a-z]*f$/.test(mode) ? rest.slice(0, 1) : []),
  find: (args) => (args.includes('-delete') ? parseSearch(args).found : []),
  ddrescue: (args) => parseOptions(args).operands.slice(1, 2),
  'rm unlink rmdir touch mkdir': (args) => parseOptions(args).operands,
  'shred truncate': (args) => parseOptions(args, '-n -s -r --size').operands,
  sed: (args) => (hasFlag(parseOptions(args), '-i --in-place') ? parseOptions(args).operands.slice(-1) : []),
});

/** The absolute paths that a call is known to write or remove. It may write others too. */
export function writtenBy(call: Call): string[] {
  const targets = [...savedFiles(call), ...(WRITERS.get(call.program)?.(call.args) ?? [])];
  return targets.map((target) => resolvePath(call.directory, target)).filter((path) => !isSink(path));
}

export function isSink(path: string): boolean {
  return SINKS.test(path);
}
