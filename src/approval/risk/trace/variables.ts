import type { SimpleCommand } from '../../../shell/types.js';
import { names, parseOptions } from '../options.js';
import type { Call } from '../types.js';
import { DOWNLOADED, isFileList, SOMETHING } from '../unknown.js';
import { FIELD_BREAK } from './expand.js';

/** The values that each variable may hold at some point of a line. */
export type Variables = Map<string, string[]>;
export type Assignment = [name: string, value: string];
export type Binding = ReadonlyMap<string, string>;

const MOST_BINDINGS = 64;
const REFERENCE = /\$\{?([A-Za-z_]\w*|[\d@*])/g;
const REQUIRED = /\$\{(\w+):\?/g;
const TESTED = /(?:\[|\btest) (?:! )?-[ndez] "?\$\{?(\w+)/g;
export const DECLARERS = names('export declare typeset local readonly');
export const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export function referencesIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(REFERENCE), (match) => match[1] as string))];
}

/** Each combination of values for the variables that a command uses. Too many values count as one unknown. */
export function bindingsFor({ source, redirects }: SimpleCommand, variables: Variables): Binding[] {
  const text = [source, ...redirects.map(({ target }) => target?.source)].join(' ');
  let bindings: Binding[] = [new Map()];
  for (const name of referencesIn(text)) {
    const known = variables.get(name);
    if (!known?.length) continue;
    const values = bindings.length * known.length > MOST_BINDINGS ? [SOMETHING] : known;
    bindings = bindings.flatMap((binding) => values.map((value) => new Map(binding).set(name, value)));
  }
  return bindings;
}

/** What `export`, `read` and their like assign. */
export function declaredBy({ argv, input = SOMETHING }: Call): Assignment[] {
  const [program = '', ...args] = argv[0] === 'command' || argv[0] === 'builtin' ? argv.slice(1) : argv;
  if (program === 'read') {
    const { operands } = parseOptions(args, '-d -n -N -p -t -u -a');
    const isFollowed = operands.length === 1 && (isFileList(input) || input === DOWNLOADED);
    const lines = isFollowed ? input.split('\n') : [SOMETHING];
    return operands.flatMap((name) => lines.map((line): Assignment => [name, line]));
  }
  if (program === 'set' && args[0] === '--') return args.slice(1, 10).map((arg, index) => [String(index + 1), arg]);
  if (!DECLARERS.includes(program)) return [];
  const matches = args.map((arg) => ASSIGNMENT.exec(arg)).filter((match) => match !== null);
  return matches.map(([, name, value]) => [name as string, value as string]);
}

/** The variables of `${DIR:?}` and `[ -n "$DIR" ]`. */
export function guardedIn(text: string): string[] {
  return [...text.matchAll(REQUIRED), ...text.matchAll(TESTED)].map((match) => match[1] as string);
}

/** `$1`, `$@` and the rest, for a function or a nested shell. */
export function withArguments(variables: Variables, args: string[]): Variables {
  const positional = args.slice(0, 9).map((arg, index): [string, string[]] => [String(index + 1), [arg]]);
  const all = [args.join(FIELD_BREAK)];
  return new Map([...variables, ...positional, ['@', all], ['*', all]]);
}
