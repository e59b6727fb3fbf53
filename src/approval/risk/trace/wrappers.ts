import { byName, hasFlag, names, type Options, parseOptions, valuesOf } from '../options.js';
import type { Call } from '../types.js';
import { isFileList, isKnown, LISTED, SOMETHING } from '../unknown.js';
import { parseSearch } from './find.js';
import { ASSIGNMENT, type Assignment } from './variables.js';

/** A command that another one starts. */
export interface Wrapped {
  argv: string[];
  assignments?: Assignment[];
  directory?: string;
}

export interface Unwrapped {
  inner: Wrapped[];
  transparent: boolean;
}

interface Wrapper {
  /** Flags that take a value. */
  valued?: string;
  /** How many operands come before the command. */
  skip?: number;
  /** The flags with which it does nothing but start the command. Unset if it always does more. */
  harmless?: string;
  /** Flags with which it starts nothing. */
  inert?: string;
  chdir?: string;
}

const WRAPPERS = byName<Wrapper>({
  'sudo doas run0 pkexec': {
    valued: '-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot --role --type',
    inert: '-l --list -e --edit',
    chdir: '-D --chdir',
  },
  env: { valued: '-a -u -C -P -S --argv0 --unset --chdir --split-string', harmless: '-C --chdir', chdir: '-C --chdir' },
  command: { harmless: '-p', inert: '-v -V' },
  'builtin noglob nocorrect busybox toybox': { harmless: '' },
  exec: { valued: '-a' },
  'timeout gtimeout': {
    valued: '-s -k --signal --kill-after',
    skip: 1,
    harmless: '-s -k --signal --kill-after --foreground --preserve-status',
  },
  time: { valued: '-f -o --format --output', harmless: '-p -v -l -f --format' },
  nice: { valued: '-n --adjustment', harmless: '-n --adjustment' },
  stdbuf: { valued: '-i -o -e', harmless: '-i -o -e' },
  ionice: { valued: '-c -n --class --classdata' },
  'nohup setsid unbuffer chronic fakeroot unshare': {},
  caffeinate: { valued: '-t -w' },
  'strace ltrace': { valued: '-e -o -p -s -u' },
  'chroot taskset chrt': { skip: 1 },
  flock: { valued: '-w -E --timeout', skip: 1 },
  'systemd-run': { valued: '-u -p -E --unit --property' },
  nsenter: { valued: '-t --target' },
  'npx bunx': { valued: '-p --package' },
});

const XARGS_VALUED = `-a -d -E -I -J -L -n -P -s -R -S --arg-file --delimiter --max-args --max-procs --max-chars
  --process-slot-var -j --jobs --results --joblog --tmpdir --timeout --halt`;
const XARGS_HARMLESS = '-0 -r -t -x -d -I -L -n -P -s --null --no-run-if-empty --delimiter --max-args --max-procs';
const RUN_SUBCOMMANDS = byName({
  'uv poetry pipenv pdm hatch pixi': 'run',
  'bundle npm pnpm yarn mise asdf rbenv pyenv': 'exec',
});
const MOST_ITEMS = 32;

/** The commands that a call starts from its own arguments, or undefined if it is no such wrapper. */
export function unwrap(call: Call): Unwrapped | undefined {
  const { program, args } = call;
  if (program === 'xargs' || program === 'parallel') return unwrapXargs(call);
  if (program === 'find') return unwrapFind(args);
  if (args.length > 1 && RUN_SUBCOMMANDS.get(program) === args[0]) return unwrapWith({}, args.slice(1));
  const wrapper = WRAPPERS.get(program);
  return wrapper && unwrapWith(wrapper, args);
}

function unwrapWith({ valued, skip = 0, harmless, inert = '', chdir = '' }: Wrapper, args: string[]) {
  const options = parseOptions(args, valued, { stopAtOperand: true });
  const split = valuesOf(options, '-S --split-string').flatMap(names);
  const rest = [...split, ...options.operands.slice(skip)];
  const start = rest.findIndex((arg) => !ASSIGNMENT.test(arg) && arg !== '-');
  if (start === -1 || hasFlag(options, inert)) return undefined;
  const matches = rest.slice(0, start).map((arg) => ASSIGNMENT.exec(arg));
  const assignments = matches.map((match): Assignment => [match?.[1] ?? '', match?.[2] ?? '']);
  const inner: Wrapped = { argv: rest.slice(start), assignments, directory: valuesOf(options, chdir).at(-1) };
  const ownArgs = args.slice(0, args.length - inner.argv.length);
  return {
    inner: [inner],
    transparent: harmless !== undefined && usesOnly(options, harmless) && ownArgs.every(isKnown),
  };
}

function unwrapXargs({ program, args, input = SOMETHING }: Call): Unwrapped {
  const options = parseOptions(args, XARGS_VALUED, { stopAtOperand: true });
  const listAt = options.operands.indexOf(':::');
  const template = listAt === -1 ? options.operands : options.operands.slice(0, listAt);
  const command = program === 'parallel' ? parallelCommand(template) : template.length > 0 ? template : ['echo'];
  const usesBraces = hasFlag(options, '-i --replace') || (program === 'parallel' && command.join().includes('{}'));
  const placeholder =
    valuesOf(options, '-I -J --replace')[0] || (usesBraces || command.includes('{}') ? '{}' : undefined);
  const isByLine = hasFlag(options, '-I -i --replace -0 --null') || program === 'parallel';
  const piped = isByLine ? input.split(/\n|\\0/).filter(Boolean) : names(input);
  const items = listAt === -1 ? piped : options.operands.slice(listAt + 1);
  // xargs has its own rules for quotes and separators, so only a list of file names is taken at face value.
  const isList = items.length <= MOST_ITEMS && items.every(isFileList);
  const transparent = program === 'xargs' && isList && args.every(isKnown) && usesOnly(options, XARGS_HARMLESS);
  // The last argument stands for any number of further ones.
  if (!placeholder) return { inner: [{ argv: [...command, ...items, LISTED] }], transparent };
  return { inner: fill(command, placeholder, items), transparent };
}

/** GNU parallel hands its command to a shell. With none, each item is one. */
function parallelCommand(template: string[]): string[] {
  const [text = '{}'] = template;
  return template.length > 1 || /^[\w./-]+$/.test(text)
    ? template
    : ['sh', '-c', text.includes('{}') ? text : `${text} {}`];
}

function unwrapFind(args: string[]): Unwrapped {
  const { commands, found } = parseSearch(args);
  return { inner: commands.flatMap((command) => fill(command, '{}', found)), transparent: false };
}

function fill(command: string[], placeholder: string, items: string[]): Wrapped[] {
  const shown = items.length > 0 && items.length <= MOST_ITEMS ? items : [...items.slice(0, MOST_ITEMS), SOMETHING];
  return shown.map((item) => ({ argv: command.map((arg) => arg.split(placeholder).join(item)) }));
}

function usesOnly({ flags }: Options, allowed: string): boolean {
  return flags.every(({ name }) => names(allowed).includes(name));
}
