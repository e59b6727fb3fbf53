import { posix } from 'node:path';
import type { SimpleCommand, Word } from './types.js';

/** What earlier commands of a line leave behind for later ones in the same shell. */
export interface ShellState {
  directory: string | undefined;
  previousDirectory: string | undefined;
  errexit: boolean;
  pipefail: boolean;
}

type Effect = (state: ShellState, args: Word[]) => void;

const EFFECTS = new Map<string, Effect>([
  ['cd', changeDirectory],
  ['pushd', changeDirectory],
  ['popd', (state) => moveTo(state, state.previousDirectory)],
  ['set', setOptions],
]);

export function applyEffect(state: ShellState, { words }: SimpleCommand): void {
  EFFECTS.get(words[0]?.value ?? '')?.(state, words.slice(1));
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
