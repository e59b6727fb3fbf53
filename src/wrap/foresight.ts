import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { LocatedCheck } from '../runners/types.js';
import type { CommandLine, SimpleCommand } from '../shell/types.js';
import { outputFiles, writtenFiles } from '../shell/writes.js';
import type { RecordingPlan } from './plan.js';

/** A plan travels in the environment, where Linux allows a variable 128 kB. */
const MOST_EXPECTED_BYTES = 32 * 1024;

/** The checks that come before any command that might change a task's definition. */
export function expectedCalls(
  { commands }: CommandLine,
  checks: LocatedCheck[],
  cwd: string,
): RecordingPlan['expected'] {
  const sites = new Set(checks.map(({ site }) => site));
  const firstEdit = commands.findIndex((command) => !sites.has(command) && mayWrite(command));
  const untouched = new Set(firstEdit === -1 ? commands : commands.slice(0, firstEdit));
  const expected = checks
    .filter(({ site, nested }) => !nested && untouched.has(site) && site.directory !== undefined)
    .map(({ site, check }) => ({ argv: site.words.map(({ value }) => value), cwd: folderOf(site, cwd), check }));
  return JSON.stringify(expected).length <= MOST_EXPECTED_BYTES ? expected : [];
}

/** The files that hold a check's output, straight from it or at the end of its pipe. */
export function sinksOf({ commands }: CommandLine, checks: LocatedCheck[], cwd: string): string[] {
  const sites = new Set(checks.map(({ site }) => site));
  const carriers = commands.filter((command) => [command, ...command.upstream].some((stage) => sites.has(stage)));
  return carriers.flatMap((command) =>
    outputFiles(command).map((file) => resolve(folderOf(command, realpathSync.native(cwd)), file)),
  );
}

function folderOf({ directory = '.' }: SimpleCommand, cwd: string): string {
  return resolve(cwd, directory);
}

function mayWrite(command: SimpleCommand): boolean {
  const written = writtenFiles(command);
  return written === 'unknown' || written.length > 0;
}
