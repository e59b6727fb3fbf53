import { matchesWildcard } from './wildcard.js';

/** Words with a space between each two, which keeps the tables short and free to load. */
export type WordList = string;

export interface Flag {
  name: string;
  value?: string;
}

export interface Arguments {
  flags: Flag[];
  operands: string[];
  /** The words that were not read: those after `--`, or after the last operand that was asked for. */
  rest: string[];
}

/**
 * Splits a program's arguments, knowing only which flags take a value; `util.parseArgs` cannot read `-run X`.
 * With `operandLimit`, reading stops before the operand after that many.
 */
export function parseArguments(args: string[], valueFlags: WordList = '', operandLimit = Infinity): Arguments {
  const takesValue = new Set(wordsOf(valueFlags));
  const flags: Flag[] = [];
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] as string;
    if (word === '--') return { flags, operands, rest: args.slice(index + 1) };
    if (takesValue.has(word)) flags.push({ name: word, value: args[++index] });
    else if (/^[-+]./.test(word)) flags.push(splitFlag(word, takesValue));
    else if (operands.length < operandLimit) operands.push(word);
    else return { flags, operands, rest: args.slice(index) };
  }
  return { flags, operands, rest: [] };
}

/** Reads `--name=value`, `-name:value` and `-kvalue`. */
function splitFlag(word: string, takesValue: Set<string>): Flag {
  const separator = word.search(/[=:]/);
  if (separator > 0) return { name: word.slice(0, separator), value: word.slice(separator + 1) };
  const short = word.slice(0, 2);
  return takesValue.has(short) ? { name: word, ...attachedValue(word) } : { name: word };
}

/** `-j4` is a flag and its value, but `-fix` is not `-f ix`: a bare lower-case word stays whole. */
function attachedValue(word: string): Flag | undefined {
  return /^-[a-z-]+$/.test(word) ? undefined : { name: word.slice(0, 2), value: word.slice(2) };
}

export function wordsOf(list: WordList = ''): string[] {
  return list.split(' ').filter(Boolean);
}

/** A `*` in the list stands for any text. */
export function isListed(list: WordList | undefined, word: string | undefined): boolean {
  if (!list || !word) return false;
  if (list.includes('*')) return wordsOf(list).some((entry) => matchesWildcard(entry, word));
  // Asked many times for each command, so the usual case does without splitting.
  return !word.includes(' ') && ` ${list} `.includes(` ${word} `);
}

/** The listed flags that are given and not switched off, as `--watch=false` is. */
export function flagsIn({ flags }: Arguments, list: WordList | undefined): Flag[] {
  return flags.filter(({ name, value }) => value !== 'false' && isListed(list, name));
}

export function hasFlag(parsed: Arguments, list: WordList | undefined): boolean {
  return flagsIn(parsed, list).length > 0;
}

export function valuesOf(parsed: Arguments, list: WordList | undefined): string[] {
  return flagsIn(parsed, list).flatMap(({ value }) => value ?? []);
}

/** Whether a one-letter flag is given, alone or in a cluster such as `-lc`. */
export function hasLetter({ flags }: Arguments, letter: string): boolean {
  return flags.some(({ name }) => /^-[a-zA-Z]+$/.test(name) && name.includes(letter));
}

/** A table's own entry, never one that objects inherit, such as `constructor`. */
export function entryOf<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
