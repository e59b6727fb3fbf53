import type { SimpleCommand, Word } from '../shell/types.js';

const ALL_ARGUMENTS = /^\$(?:[@*]|\{[@*](?::-(.*))?\})$/;
const VARIABLE = /^\$(?:(\w+)|\{(\w+)(?::?[-=](.*))?\})$/;

/** Each command gets its own copy of them, so their number is bounded. */
const MOST_VARIABLES = 200;

/** Notes what a bare assignment or an `export` leaves for later commands. */
export function remember(variables: Map<string, string>, { words, assignments }: SimpleCommand): void {
  if (variables.size >= MOST_VARIABLES) return;
  if (words.length === 0) {
    for (const [name, word] of Object.entries(assignments)) variables.set(name, expand(word, variables, []).join(' '));
  } else if (words[0]?.value === 'export') {
    for (const [name, value] of pairsOf(words.map((word) => word.value))) variables.set(name, value);
  }
}

/** The variables that one command sees. */
export function visibleTo(variables: ReadonlyMap<string, string>, site: SimpleCommand): ReadonlyMap<string, string> {
  const own = Object.entries(site.assignments).map(([name, { value }]) => [name, value] as const);
  return own.length === 0 ? variables : new Map([...variables, ...own]);
}

export function pairsOf(assignments: string[]): [string, string][] {
  return assignments.flatMap((text) => {
    const equals = text.indexOf('=');
    return equals > 0 ? [[text.slice(0, equals), text.slice(equals + 1)]] : [];
  });
}

/** Expands a word that is one variable or `"$@"`. Anything else stays as it is written. */
export function expand(word: Word, variables: ReadonlyMap<string, string>, args: string[]): string[] {
  if (word.literal) return [word.value];
  const all = ALL_ARGUMENTS.exec(word.value);
  if (all) return args.length > 0 ? args : split(all[1] ?? '');
  const [, plain, braced, fallback] = VARIABLE.exec(word.value) ?? [];
  const name = plain ?? braced ?? '';
  const value = (/^\d$/.test(name) ? args[Number(name) - 1] : variables.get(name)) ?? fallback;
  return value === undefined ? [word.value] : split(value);
}

function split(text: string): string[] {
  return text.split(' ').filter(Boolean);
}
