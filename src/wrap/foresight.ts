import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { LocatedCheck } from '../runners/types.js';
import type { CommandLine, SimpleCommand } from '../shell/types.js';
import { outputFiles, writtenFiles } from '../shell/writes.js';
import type { Grounds } from './grounds.js';
import type { RecordingPlan } from './plan.js';

/** A plan travels in the environment, where Linux allows a variable 128 kB. */
const MOST_EXPECTED_BYTES = 32 * 1024;

/** Spares the recorder reading the command again. Not for a commit, whose hooks also depend on git's settings. */
export function expectedCalls(checks: LocatedCheck[], cwd: string, grounds: Grounds): RecordingPlan['expected'] {
  const calls = checks
    .filter(({ site, nested }) => !nested && site.directory !== undefined)
    .filter(({ check }) => !check.steps.some(({ tasks }) => tasks.includes('pre-commit')))
    .map(({ site, check }) => ({ argv: site.words.map(({ value }) => value), cwd: folderOf(site, cwd), check }));
  return JSON.stringify([calls, grounds]).length <= MOST_EXPECTED_BYTES ? { calls, grounds } : undefined;
}

/** The files that hold a check's output, straight from it or at the end of its pipe. */
export function sinksOf({ commands }: CommandLine, checks: LocatedCheck[], cwd: string): string[] {
  const sites = new Set(checks.map(({ site }) => site));
  const carriers = commands.filter((command) => [command, ...command.upstream].some((stage) => sites.has(stage)));
  return carriers.flatMap((command) =>
    outputFiles(command).map((file) => resolve(folderOf(command, realpathSync.native(cwd)), file)),
  );
}

/** Whether something in the line can change files while a check runs. */
export function mayEditMeanwhile({ commands }: CommandLine, checks: LocatedCheck[]): boolean {
  if (commands.every(({ background }) => background === 'no')) return false;
  const others = commands.filter((command) => !checks.some(({ site }) => site === command));
  const fixes = checks.length > 1 && checks.some(({ check }) => check.steps.some(({ writes }) => writes));
  return fixes || others.map(writtenFiles).some((files) => files === 'unknown' || files.length > 0);
}

function folderOf({ directory = '.' }: SimpleCommand, cwd: string): string {
  return resolve(cwd, directory);
}
