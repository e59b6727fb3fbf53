import { basename } from 'node:path';

export interface Options {
  /** Split up: `-rf` gives `-r` and `-f`. */
  flags: { name: string; value?: string }[];
  operands: string[];
}

/** Tables are written as words with spaces between them. */
export function names(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** A table in which several names share one entry. */
export function byName<Entry>(entries: Record<string, Entry>): Map<string, Entry> {
  return new Map(Object.entries(entries).flatMap(([key, entry]) => names(key).map((name) => [name, entry] as const)));
}

/** Reads arguments as getopt does. `valued` names the flags that take a value. */
export function parseOptions(args: readonly string[], valued = '', { stopAtOperand = false } = {}): Options {
  const takesValue = new Set(names(valued));
  const flags: Options['flags'] = [];
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    const isFlag = arg.startsWith('-') && arg !== '-';
    if (arg === '--') return { flags, operands: operands.concat(args.slice(index + 1)) };
    if (!isFlag && stopAtOperand) return { flags, operands: args.slice(index) };
    if (!isFlag) operands.push(arg);
    for (const flag of isFlag ? splitFlags(arg, takesValue) : []) {
      if (takesValue.has(flag.name)) flag.value ??= args[++index];
      flags.push(flag);
    }
  }
  return { flags, operands };
}

/** Counts abbreviations, as getopt and git take `--rec` for `--recursive`. */
export function hasFlag({ flags }: Options, wanted: string): boolean {
  const candidates = names(wanted);
  const abbreviates = (name: string) => name.startsWith('--') && candidates.some((full) => full.startsWith(name));
  return flags.some(({ name }) => candidates.includes(name) || abbreviates(name));
}

export function valuesOf({ flags }: Options, wanted: string): string[] {
  const candidates = names(wanted);
  return flags.flatMap(({ name, value }) => (candidates.includes(name) && value !== undefined ? [value] : []));
}

/** `/usr/bin/git -C app push` starts with `git push`: flags and their values may stand between the words. */
export function mayStartWith([program = '', ...args]: string[], [wantedProgram = '', ...wanted]: string[]): boolean {
  let matched = 0;
  for (const [index, arg] of args.entries()) {
    if (arg === wanted[matched]) matched += 1;
    else if (!arg.startsWith('-') && !args[index - 1]?.startsWith('-')) break;
  }
  return wantedProgram !== '' && basename(program) === basename(wantedProgram) && matched === wanted.length;
}

function splitFlags(arg: string, takesValue: Set<string>): Options['flags'] {
  if (arg.startsWith('--')) {
    const equals = arg.indexOf('=');
    return [equals === -1 ? { name: arg } : { name: arg.slice(0, equals), value: arg.slice(equals + 1) }];
  }
  const flags: Options['flags'] = [];
  for (let index = 1; index < arg.length; index++) {
    const name = `-${arg[index]}`;
    if (takesValue.has(name)) return [...flags, { name, value: arg.slice(index + 1) || undefined }];
    flags.push({ name });
  }
  return flags;
}
