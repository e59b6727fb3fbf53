import type { Command } from 'commander';
import { INSTALLERS } from '../adapters/installers.js';
import { applyPlan } from '../install/apply.js';
import { advisoryEdit } from '../install/edits.js';
import { readLedger } from '../install/ledger.js';
import { type Plan, planInstall } from '../install/plan.js';
import { describeObstacle, isAgentPresent, isApplied } from '../install/presence.js';
import { compileRuntime, installRuntime } from '../install/runtime.js';
import type { Installer, Target } from '../install/types.js';
import { layout } from '../receipts/layout.js';
import { UserError } from './errors.js';
import {
  addSetupOptions,
  BUILT_RUNTIME,
  changesFor,
  chooseInstallers,
  describeChange,
  ownedBy,
  printSection,
  refusingBadFiles,
  type SetupOptions,
  shortPath,
  targetOf,
} from './setup.js';
import { print } from './terminal.js';

export function register(program: Command): void {
  const command = program.command('install').description('add the hooks to your agents, or upgrade them');
  addSetupOptions(command, 'tell you about unbacked claims, but never send the agent back');
  command.action((options: SetupOptions) => refusingBadFiles(() => install(options)));
}

function install(options: SetupOptions): void {
  const target = targetOf(options);
  const installers = chooseInstallers(options, (installer) => isAgentPresent(installer, target.env));
  if (installers.length === 0) {
    const flags = INSTALLERS.filter((installer) => installer.hasProjectScope || !target.project).map(
      ({ id }) => `--${id}`,
    );
    throw new UserError(`found no agent on this machine. Name one to install for it anyway: ${flags.join(', ')}.`);
  }
  const ledger = readLedger(target.home);
  // A policy that the user set is theirs, and must not go with an uninstall.
  const policy = [advisoryEdit(target)].filter((edit) => options.advisory && (edit.file in ledger || !isApplied(edit)));
  const edits = installers.flatMap((installer) => ownedBy(installer, target, [...policy, ...installer.edits(target)]));
  const plan = planInstall(edits, ledger);
  const isRuntimeNew = installRuntime(target.home, BUILT_RUNTIME, options);
  if (!options.dryRun) applyPlan(target.home, plan);
  if (isRuntimeNew && !options.dryRun) compileRuntime(target.home);

  if (options.dryRun) print('A dry run: none of this was done.\n');
  const runtime = shortPath(layout.runtime(target.home));
  printSection(`stalegreen ${BUILT_RUNTIME.version}`, [
    isRuntimeNew ? `copied to ${runtime}` : `up to date in ${runtime}`,
  ]);
  for (const installer of installers) {
    const lines = changesFor(installer, plan).map((change) => describeChange(change, 'added'));
    const outcome = lines.length > 0 ? [...lines, installer.afterInstall] : ['already installed'];
    printSection(installer.name, [...outcome, ...obstacles(installer, target, plan)]);
  }
  if (!options.dryRun) print('\n`stalegreen doctor` tests the installation.');
}

function obstacles(installer: Installer, target: Target, { changes }: Plan): string[] {
  return installer.edits(target).flatMap(({ file, findObstacle }) => {
    const obstacle = findObstacle?.(changes.find((change) => change.file === file)?.after ?? '');
    return obstacle ? `Warning: ${describeObstacle(installer, shortPath(file), obstacle)}.` : [];
  });
}
