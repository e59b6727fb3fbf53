import { posix } from 'node:path';
import { LIMITS } from '../../config/limits.js';
import { isListed } from '../arguments.js';
import { within } from '../files.js';
import { meaningOf } from '../names.js';
import { script, task } from './actions.js';
import type { Place, Script, Task } from './types.js';

export const SHELL_SUFFIXES = ['.sh', '.bash', '.zsh'];

/** A script in another language is known only by its name, and any name that counts holds one of these. */
export const SCRIPT_WORDS = '*test* *spec* *lint* *build* *check* *verify* *validate*';

const SHELL_LINE = /^#!.*\b(?:ba|z|da|k)?sh\b(.*)/;
const LONGEST_SHELL_LINE = 200;
const TEST_FILE = /^test[_-]|[._-](?:test|spec)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|e2e)(?:\/|$)/;
const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders)\//;
/** Scripts whose first argument is the task: `./run.sh test`. */
const DISPATCHERS = 'run dev do x task tasks make setup manage project';
const CHECKING = 'check checks verify validate ci';

/** The file as a script, if it is written for a shell and short enough to follow. */
export function shellFile(path: string, text: string, directory: string, args: string[] = []): Script | undefined {
  if (text.length > LIMITS.taskScriptLength) return undefined;
  const options = SHELL_LINE.exec(text.slice(0, LONGEST_SHELL_LINE))?.[1];
  const isShell = text.startsWith('#!') ? options !== undefined : hasShellSuffix(path);
  return isShell ? script(text, directory, { args, errexit: / -[a-z]*e/.test(options ?? '') }) : undefined;
}

export function hasShellSuffix(path: string): boolean {
  return SHELL_SUFFIXES.some((suffix) => path.endsWith(suffix));
}

/** A file that is run by its path or handed to an interpreter. Shell scripts are read; others go by their name. */
export function projectScript(path: string, args: string[], { files, directory }: Place, errexit = false): Task {
  const file = within(directory, path);
  const isOutside = posix.isAbsolute(path) && !file.startsWith(`${directory}/`);
  const text = isOutside && !hasShellSuffix(path) ? undefined : files.read(file);
  const read = () => {
    const action = text === undefined ? undefined : shellFile(path, text, directory, args);
    return action && { file, actions: [{ ...action, errexit: errexit || action.errexit }] };
  };
  const named = isOutside && TEMPORARY.test(file) ? undefined : nameOf(path, args);
  return task('', posix.basename(path), directory, { call: path, args, read, needsProof: !named, ...named });
}

/** What the file's name says, if it can be trusted: far more programs than tasks have a word like `build` in theirs. */
function nameOf(path: string, args: string[]): Partial<Task> | undefined {
  const { name, dir, ext } = posix.parse(path);
  const [first = '', ...rest] = args;
  if (isListed(DISPATCHERS, name) && isPlainCheck(first)) return { name: first, call: `${path} ${first}`, args: rest };
  if (isPlainCheck(name)) return { name };
  const { kind } = meaningOf(name);
  if (kind !== 'check' && kind !== 'unclear') return undefined;
  const isShell = hasShellSuffix(path);
  const inTestFolder = TEST_FOLDER.test(dir);
  if (inTestFolder && isListed('run run-all run_all all index', name)) return { name: 'test' };
  if (isShell && kind === 'check' && !inTestFolder) return { name };
  if (/^run[-_].*tests?$/.test(name)) return { name };
  // Without a suffix, `shop-test` is more often a program built for trying out than a test.
  const isTestFile = TEST_FILE.test(name) && (ext !== '' || inTestFolder || name.includes('_'));
  return isTestFile || (isShell && inTestFolder) ? { name: 'test', filters: [path] } : undefined;
}

function isPlainCheck(name: string): boolean {
  const { kind, qualifier, suite } = meaningOf(name);
  return isListed(CHECKING, name) || (kind === 'check' && (qualifier === undefined || qualifier === suite));
}
