import { names, type Options, parseOptions } from '../options.js';

/** Whether these arguments keep a program to reading. */
export type Form = (args: string[]) => boolean;

export const always: Form = () => true;

/** Only these flags; one that ends in `=` takes a value. `accepts` judges the rest. */
export function only(flags: string, accepts: (options: Options) => boolean = () => true): Form {
  return (args) => {
    const listed = names(flags);
    const allowed = listed.map((flag) => flag.replace(/=$/, ''));
    const valued = allowed.filter((flag) => listed.includes(`${flag}=`));
    const options = parseOptions(args, valued.join(' '));
    return options.flags.every(({ name }) => allowed.includes(name)) && accepts(options);
  };
}

/** Any flags but these. Every argument counts as a possible flag, and an abbreviation as the flag itself. */
export function except(flags: string): Form {
  const isBarred = (arg: string, flag: string) => {
    if (!flag.startsWith('--')) return /^-[^-]/.test(arg) && arg.includes(flag.slice(1));
    const [name = ''] = arg.split('=', 1);
    return name.length > 2 && flag.startsWith(name);
  };
  return (args) => !args.some((arg) => names(flags).some((flag) => isBarred(arg, flag)));
}

/** The first argument picks the form for the rest. Names share a form as in `byName`; `none` is for no argument. */
export function subcommands(forms: Record<string, Form>, none = false): Form {
  return ([first, ...rest]) => {
    if (first === undefined) return none;
    const entry = Object.entries(forms).find(([key]) => names(key).includes(first));
    return entry?.[1](rest) ?? false;
  };
}

export function either(...forms: Form[]): Form {
  return (args) => forms.some((form) => form(args));
}

export function atMost(count: number): (options: Options) => boolean {
  return ({ operands }) => operands.length <= count && !operands.some((operand) => /[*?[]/.test(operand));
}

export const noArguments: Form = (args) => args.length === 0;
