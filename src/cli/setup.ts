/** What `install`, `uninstall` and `doctor` share. */
import { join, sep } from 'node:path';
import type { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { INSTALLERS } from '../adapters/installers.js';
import { stalegreenHome, userHome } from '../config/home.js';
import { packageRoot } from '../install/package.js';
import type { OwnedEdit, Plan } from '../install/plan.js';
import type { RuntimeSource } from '../install/runtime.js';
import { type FileChange, type FileEdit, type Installer, type Target, UnusableFileError } from '../install/types.js';
import { plain } from '../text/plain.js';
import { findWorkTree } from '../tree/git-layout.js';
import { UserError } from './errors.js';
import { colors, print } from './terminal.js';

export interface SetupOptions {
  all?: boolean;
  project?: boolean;
  advisory?: boolean;
  dryRun?: boolean;
  /** `--claude` and the like. */
  [agent: string]: boolean | undefined;
}

export const BUILT_RUNTIME: RuntimeSource = { folder: join(packageRoot, 'dist', 'runtime'), version: manifest.version };

export function addSetupOptions(command: Command, advisory: string): Command {
  for (const { id, name } of INSTALLERS) command.option(`--${id}`, name);
  return command
    .option('--all', 'every agent found on this machine (the default)')
    .option('--project', "in this repository's settings, which a team can share, instead of yours")
    .option('--advisory', advisory)
    .option('--dry-run', 'show what would change, and change nothing');
}

export function targetOf({ project }: SetupOptions): Target {
  return { home: stalegreenHome(), env: process.env, project: project ? findWorkTree(process.cwd()) : undefined };
}

/** Those named, and with `--all` or with none named, those that `isWanted` picks. */
export function chooseInstallers(options: SetupOptions, isWanted: (installer: Installer) => boolean): Installer[] {
  const fitsScope = (installer: Installer) => installer.hasProjectScope || !options.project;
  const named = INSTALLERS.filter(({ id }) => options[id]);
  const misfit = named.find((installer) => !fitsScope(installer));
  if (misfit)
    throw new UserError(`${misfit.name} has no settings per repository. Use --${misfit.id} without --project.`);
  if (named.length > 0 && !options.all) return named;
  return INSTALLERS.filter((installer) => named.includes(installer) || (fitsScope(installer) && isWanted(installer)));
}

export function ownedBy({ id }: Installer, { project }: Target, edits: FileEdit[]): OwnedEdit[] {
  return edits.map((edit) => ({ owner: { agent: id, project }, edit }));
}

export function refusingBadFiles(work: () => void): void {
  try {
    work();
  } catch (error) {
    throw error instanceof UnusableFileError ? new UserError(`${error.message}\nNo settings were changed.`) : error;
  }
}

export function changesFor({ id }: Installer, plan: Plan): FileChange[] {
  return plan.changes.filter(({ owner, before, after }) => owner.agent === id && before !== after);
}

export function printSection(heading: string, lines: string[]): void {
  print(colors.bold(heading));
  for (const line of lines) print(`  ${plain(line)}`);
}

export function describeChange({ file, purpose, before, after }: FileChange, direction: 'added' | 'removed'): string {
  if (before === undefined) return `created ${shortPath(file)} with ${purpose}`;
  return after === undefined ? `deleted ${shortPath(file)}` : `changed ${shortPath(file)}: ${direction} ${purpose}`;
}

export function shortPath(path: string): string {
  const home = userHome();
  return path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}
