import { posix } from 'node:path';
import { isSource } from '../gate/paths.js';
import type { SimpleCommand } from '../shell/types.js';
import { outputFiles, writtenFiles } from '../shell/writes.js';
import type { FileEdit } from './types.js';

/** Stands for whatever files a stash put away. */
const STASH = '(git stash)';

const INTERPRETER = /^(?:python[\d.]*|node|ruby|bun)$/;
const WRITING_CALL = /write_text\(|writeFileSync\(|File\.write\(|open\([^()\n]{1,200}['"][wa]['"]/;
const QUOTED_PATH = /(?<=['"])[\w./@-]{3,200}(?=['"])/g;
const SUBSTITUTION = /^s([/|#])(.*?)\1(.*)\1g?$/s;

/**
 * The edits that a command's text shows, relative to its directory.
 * A formatter or a generator names no file and may change none, so it counts for nothing.
 */
export function editsOf(command: SimpleCommand): FileEdit[] {
  const [name = '', ...args] = command.words.map(({ value }) => value);
  const program = posix.basename(name);
  if (program === 'git') return gitEdits(args);
  if (program === 'touch') return [];
  const written = writtenFiles(command);
  const named = written === 'unknown' ? outputFiles(command) : written;
  const paths = [...named, ...(INTERPRETER.test(program) ? scriptTargets(command) : [])].filter(isLiteralPath);
  if (paths.length === 0) return [];

  if (program === 'rm') return paths.map((path) => ({ path, action: 'delete' }));
  const [source, target, ...others] = args.filter((word) => !word.startsWith('-'));
  if ((program === 'cp' || program === 'mv') && source && target && others.length === 0) {
    const moved: FileEdit[] = program === 'mv' ? [{ path: source, action: 'delete' }] : [];
    return [{ path: target, action: 'change', copyOf: source }, ...moved];
  }
  const isOverwritten = command.redirects.some(({ operator }) => operator === '>');
  const swap = program === 'sed' ? substitutionIn(args) : undefined;
  return paths.map((path) => ({ path, action: isOverwritten ? 'write' : 'change', swap }));
}

function gitEdits([subcommand, ...args]: string[]): FileEdit[] {
  if (subcommand === 'stash') {
    const [verb = 'push'] = args.filter((word) => !word.startsWith('-'));
    if (['list', 'show', 'drop', 'clear'].includes(verb)) return [];
    const isReturn = verb === 'pop' || verb === 'apply';
    return [{ path: STASH, action: 'change', swap: isReturn ? ['stashed', 'here'] : ['here', 'stashed'] }];
  }
  const namesFiles =
    ['restore', 'rm', 'mv'].includes(subcommand ?? '') || (subcommand === 'checkout' && args.includes('--'));
  if (!namesFiles || args.includes('--staged') || args.includes('--cached')) return [];
  const operands = args.slice(args.indexOf('--') + 1).filter((word) => !word.startsWith('-'));
  return operands.filter(isLiteralPath).map((path) => ({ path, action: subcommand === 'rm' ? 'delete' : 'change' }));
}

/** The source files that an inline script names, if it writes any file. */
function scriptTargets({ words, redirects }: SimpleCommand): string[] {
  const script = [...words.map(({ value }) => value), ...redirects.map(({ input }) => input ?? '')].join('\n');
  return WRITING_CALL.test(script) ? (script.match(QUOTED_PATH) ?? []).filter(isSource).slice(0, 1) : [];
}

function substitutionIn(args: string[]): FileEdit['swap'] {
  const [, , taken, put] =
    args
      .filter((word) => word.length < 1000)
      .map((word) => SUBSTITUTION.exec(word))
      .find(Boolean) ?? [];
  return taken === undefined || put === undefined ? undefined : [taken, put];
}

/** Only the shell could say what `$file` or `~/a` names. */
function isLiteralPath(path: string): boolean {
  return !/[$`]|^~/.test(path);
}
