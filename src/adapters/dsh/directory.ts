import { parseCommandLine } from '../../shell/parse.js';

/** Where a command leaves the shell, as far as its text tells: absolute, or relative to where it began. */
export function directoryAfter(command: string): string {
  return parseCommandLine(`${command}\n:`).commands.at(-1)?.directory ?? '.';
}
