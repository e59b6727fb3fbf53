import { resolve } from 'node:path';
import { parseCommandLine } from '../shell/parse.js';
import { locateChecks } from './locate.js';
import type { Check } from './types.js';

/**
 * The tests, type checks, linters and builds that a shell command runs. Nothing is executed. With `cwd`, package
 * scripts and other tasks are read; without it, they are judged by their names.
 */
export function findChecks(command: string, { cwd }: { cwd?: string } = {}): Check[] {
  const located = locateChecks(parseCommandLine(command), { cwd: cwd === undefined ? undefined : resolve(cwd) });
  return located.map(({ check }) => check).filter(({ categories }) => categories.length > 0);
}
