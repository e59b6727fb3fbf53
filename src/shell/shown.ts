import { posix } from 'node:path';
import type { SimpleCommand } from './types.js';
import { outputFiles } from './writes.js';

/** `end`: its first or last lines, or all its errors, so that silence means something. `some`: any part, or none. */
export type Share = 'all' | 'end' | 'some';

const READERS = new Map<string, Share>([
  ['cat', 'all'],
  ['tee', 'all'],
  ['head', 'end'],
  ['tail', 'end'],
]);

const ANY_ERROR = /(?:^|[|(])\^?error(?: TS|:)?(?:$|\\?[|)])/i;

/** How much of a command's output the whole line prints. */
export function shareShown(command: SimpleCommand, line: SimpleCommand[]): Share {
  if (command.substitutedIn) return 'some';
  const readers = line.filter(({ upstream }) => upstream.includes(command));
  const shares = readers.map(shareKept);
  const last = readers.at(-1) ?? command;
  if (redirectsOutput(last)) {
    // `tsc > out.txt; tail out.txt`
    const files = outputFiles(last);
    const later = line.slice(line.indexOf(last) + 1);
    const reader = later.find(({ words }) => words.some(({ value }) => files.includes(value)));
    shares.push(...(reader ? [shareKept(reader), shareShown(reader, later)] : ['some' as const]));
  }
  return shares.includes('some') ? 'some' : shares.includes('end') ? 'end' : 'all';
}

function shareKept({ words }: SimpleCommand): Share {
  const [name = '', ...args] = words.map(({ value }) => value);
  const keepsErrors = args.some((arg) => ANY_ERROR.test(arg)) && !args.some((arg) => /^-[a-zA-Z]*[vq]/.test(arg));
  return /grep$|^rg$/.test(name) && keepsErrors ? 'end' : (READERS.get(posix.basename(name)) ?? 'some');
}

function redirectsOutput({ redirects }: SimpleCommand): boolean {
  return redirects.some(({ operator, descriptor = 1 }) => descriptor === 1 && /^&?>[>|]?$/.test(operator));
}
