import { posix } from 'node:path';
import type { SimpleCommand, Word } from './types.js';

/** What earlier commands of a line leave behind for later ones in the same shell. */
export interface ShellState {
  directory: string | undefined;
  previousDirectory: string | undefined;
  errexit: boolean;
  pipefail: boolean;
  /** The newest first. Undefined values are those that only the shell knows. */
  variables: readonly [name: string, value: string | undefined][];
}

type Effect = (state: ShellState, args: Word[]) => void;

const EFFECTS = new Map<string, Effect>([
  ['cd', changeDirectory],
  ['pushd', changeDirectory],
  ['popd', (state) => moveTo(state, state.previousDirectory)],
  ['set', setOptions],
  ['export', exportVariables],
]);

const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;
const ONE_PLAIN_WORD = /^[\w./@+~-]+$/;
const MOST_VARIABLES = 50;
const LONGEST_PATH = 1024;

export function applyEffect(state: ShellState, { words, assignments }: SimpleCommand): void {
  if (words.length === 0) for (const [name, word] of Object.entries(assignments)) assign(state, name, word.value);
  EFFECTS.get(words[0]?.value ?? '')?.(state, words.slice(1));
}

/** What the line's own variables make of `text`, if that is one plain word. */
export function expandPlainly({ variables }: ShellState, text: string): string | undefined {
  if (text.length > LONGEST_PATH) return undefined;
  const expanded = text
    .replace(/^\$(?:HOME|\{HOME\})(?=\/)/, '~')
    .replace(VARIABLE, (whole, bare, braced) => variables.find(([name]) => name === (bare ?? braced))?.[1] ?? whole);
  return expanded.length <= LONGEST_PATH && ONE_PLAIN_WORD.test(expanded) ? expanded : undefined;
}

function assign(state: ShellState, name: string, text: string): void {
  state.variables = [[name, expandPlainly(state, text)], ...state.variables.slice(0, MOST_VARIABLES)];
}

function exportVariables(state: ShellState, args: Word[]): void {
  for (const { value } of args) {
    const equals = value.indexOf('=');
    if (equals > 0) assign(state, value.slice(0, equals), value.slice(equals + 1));
  }
}

function changeDirectory(state: ShellState, args: Word[]): void {
  const target = args.find(({ value }) => !/^-[LPe-]$/.test(value));
  if (target?.value === '-') moveTo(state, state.previousDirectory);
  else moveTo(state, destination(state.directory, target));
}

function destination(from: string | undefined, target: Word | undefined): string | undefined {
  if (!target) return '~';
  if (!target.literal || target.pattern) return undefined;
  if (/^[/~]/.test(target.value)) return posix.normalize(target.value);
  return from === undefined ? undefined : posix.join(from, target.value);
}

function moveTo(state: ShellState, directory: string | undefined): void {
  state.previousDirectory = state.directory;
  state.directory = directory;
}

function setOptions(state: ShellState, args: Word[]): void {
  let enable = true;
  for (const { value } of args) {
    if (value === '--') return;
    const isFlag = /^[-+]/.test(value);
    if (isFlag) enable = value.startsWith('-');
    if (value === 'errexit' || (isFlag && value.includes('e'))) state.errexit = enable;
    if (value === 'pipefail') state.pipefail = enable;
  }
}
