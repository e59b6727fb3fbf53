import { posix } from 'node:path';
import type { SimpleCommand, Word } from './types.js';

const WRITING_OPERATORS = new Set(['>', '>>', '>|', '&>', '&>>', '<>', '>&']);

/** Programs that leave the work tree's content alone, apart from what a redirect does. */
const LOOKERS = new Set(
  `: [ awk basename cat cd column command cut date df diff dirname du echo egrep exit export false fgrep file grep head
  jq kill less ls mkdir nl popd printf ps pushd pwd read realpath rg set sleep sort stat tail test tr tree true type
  uniq unset wait wc which`.split(/\s+/),
);
const GIT_LOOKERS = new Set(
  'add blame branch commit diff fetch grep log ls-files push remote rev-list rev-parse show status tag'.split(' '),
);
const GIT_SWITCHERS = new Set(['apply', 'checkout', 'restore', 'stash', 'switch']);

/** Given a program's arguments, the files that it writes. */
const WRITERS = new Map<string, (args: Word[]) => Word[] | 'unknown'>([
  ['tee', operands],
  ['rm', operands],
  ['touch', operands],
  ['mv', operands],
  ['cp', (args) => operands(args).slice(-1)],
  ['sed', editedInPlace],
  ['perl', (args) => (args.some(isInPlaceFlag) ? editedInPlace(args) : 'unknown')],
  ['find', (args) => (args.some(({ value }) => /^-(?:delete|exec|ok|fprint)/.test(value)) ? 'unknown' : [])],
  ['git', ([subcommand]) => (GIT_LOOKERS.has(subcommand?.value ?? '') ? [] : 'unknown')],
]);

/** The files that a command changes, as written in it and so relative to its directory. */
export function writtenFiles(command: SimpleCommand): string[] | 'unknown' {
  const [name, ...args] = command.words;
  const program = posix.basename(name?.value ?? ':');
  const written = LOOKERS.has(program) ? [] : (WRITERS.get(program)?.(args) ?? 'unknown');
  return written === 'unknown' ? written : pathsOf([...written, ...redirectTargets(command)]);
}

/**
 * The commands that run between an edit and what may undo it, as in `git stash; pytest; git stash pop`.
 * They see a tree that neither end of the line shows.
 */
export function betweenEdits(commands: SimpleCommand[]): Set<SimpleCommand> {
  const between = new Set<SimpleCommand>();
  const open = new Map<string, number>();
  let marked = 0;
  for (const [index, command] of commands.entries()) {
    for (const target of rewritten(command)) {
      const start = open.get(target);
      if (open.delete(target) && start !== undefined) {
        for (const inner of commands.slice(Math.max(start + 1, marked), index)) between.add(inner);
        marked = index;
      } else open.set(target, index);
    }
  }
  return between;
}

/** The files that a command gives other content, or '' for all of them. */
function rewritten(command: SimpleCommand): string[] {
  const [program, subcommand] = command.words.map(({ value }) => value);
  if (program === 'git') return GIT_SWITCHERS.has(subcommand ?? '') ? [''] : [];
  const files = program === 'rm' ? [] : writtenFiles(command);
  const logs = outputFiles(command);
  return files === 'unknown' ? [] : files.filter((file) => !logs.includes(file));
}

/** The files in which a command keeps its output: by a redirect, or as `tee`. */
export function outputFiles(command: SimpleCommand): string[] {
  const [name, ...args] = command.words;
  return pathsOf([...redirectTargets(command), ...(name?.value === 'tee' ? operands(args) : [])]);
}

function redirectTargets({ redirects }: SimpleCommand): Word[] {
  return redirects.flatMap(({ operator, target }) => {
    const isDescriptor = operator === '>&' && /^(?:\d+|-)$/.test(target?.value ?? '');
    return target && WRITING_OPERATORS.has(operator) && !isDescriptor ? [target] : [];
  });
}

function pathsOf(words: Word[]): string[] {
  return words.map(({ value }) => value).filter((path) => !path.startsWith('/dev/'));
}

function operands(args: Word[]): Word[] {
  return args.filter(({ value }) => value !== '' && !value.startsWith('-'));
}

function editedInPlace(args: Word[]): Word[] {
  if (!args.some(isInPlaceFlag)) return [];
  const scripts = args.filter(({ value }) => value === '-e').length;
  return operands(args).slice(Math.max(scripts, 1));
}

function isInPlaceFlag({ value }: Word): boolean {
  return /^(?:-[a-zA-Z0]*i|--in-place)/.test(value);
}
