import { quoteAll } from '../../shell/quote.js';
import { type Arguments, valuesOf, type WordList } from '../arguments.js';
import { within } from '../files.js';
import type { Call, Place, Script, Task } from './types.js';

export function call(argv: string[], directory: string): Call {
  return { kind: 'call', argv, directory };
}

export function script(text: string, directory: string, details?: Partial<Script>): Script {
  return { kind: 'script', text, directory, ...details };
}

/** Shell text with the caller's arguments put at its end, as npm and most task runners do. */
export function scriptWith(text: string, args: string[], directory: string, details?: Partial<Script>): Script {
  return script(`${text.trimEnd()} ${quoteAll(args)}`.trimEnd(), directory, details);
}

/** `runner` is what stands before the name in a call: `npm run`. */
export function task(runner: string, name: string, directory: string, details?: Partial<Task>): Task {
  return { kind: 'task', name, call: `${runner} ${name}`.trim(), directory, args: [], ...details };
}

/** Where flags such as `-C dir` lead. */
export function moved(place: Place, parsed: Arguments, flags: WordList): Place {
  return { ...place, directory: valuesOf(parsed, flags).reduce(within, place.directory) };
}
