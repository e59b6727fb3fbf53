import type { Command } from 'commander';
import { INSTALLERS } from '../adapters/installers.js';
import { applyPlan } from '../install/apply.js';
import { advisoryEdit } from '../install/edits.js';
import { type Ledger, readLedger } from '../install/ledger.js';
import { type Plan, planUninstall } from '../install/plan.js';
import { isInstalled } from '../install/presence.js';
import { hasRuntime, removeRuntime } from '../install/runtime.js';
import type { Installer, Target } from '../install/types.js';
import { layout } from '../receipts/layout.js';
import { quietly } from '../text/quietly.js';
import {
  addSetupOptions,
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
  const command = program.command('uninstall').description('take the hooks out again; receipts are kept');
  addSetupOptions(command, 'also remove an advisory policy that `install` did not set');
  command.action((options: SetupOptions) => refusingBadFiles(() => uninstall(options)));
}

function uninstall(options: SetupOptions): void {
  const target = targetOf(options);
  const installers = chooseInstallers(options, () => true);
  const ledger = readLedger(target.home);
  const policy = [advisoryEdit(target)].filter(({ file }) => options.advisory || file in ledger);
  const edits = installers.flatMap((installer) =>
    ownedBy(installer, target, [...policy, ...installer.edits(target)].reverse()),
  );
  const plan = planUninstall(edits, ledger);
  const users = runtimeUsers(target, installers, plan.ledger);
  const hadRuntime = hasRuntime(target.home);
  if (!options.dryRun) applyPlan(target.home, plan);
  if (!options.dryRun && hadRuntime && users.length === 0) removeRuntime(target.home);

  if (options.dryRun) print('A dry run: none of this was done.\n');
  for (const installer of installers) printSection(installer.name, report(installer, target, plan));
  if (!hadRuntime) return;
  const runtime = shortPath(layout.runtime(target.home));
  const outcome = users.length > 0 ? `kept ${runtime} for ${users.join(', ')}` : `emptied ${runtime}`;
  printSection('stalegreen', [outcome, `Your receipts are still in ${shortPath(target.home)}.`]);
}

function report(installer: Installer, target: Target, plan: Plan): string[] {
  const changes = changesFor(installer, plan);
  const plugins = installer.findPlugins?.(target) ?? [];
  const lines = [
    ...changes.map((change) => describeChange(change, 'removed')),
    installer.afterUninstall?.(changes) ?? [],
    ...plugins.map(({ name, removeCommand }) => `The plugin ${name} is still there. To remove it: ${removeCommand}`),
  ].flat();
  return lines.length > 0 ? lines : ['not installed'];
}

/** The installations that will still need the runtime. */
function runtimeUsers(target: Target, leaving: Installer[], ledger: Ledger): string[] {
  const owners = Object.values(ledger).flatMap((entry) => entry.owners);
  return INSTALLERS.flatMap((installer) => {
    const projects = owners.filter(({ agent }) => agent === installer.id).map(({ project }) => project);
    const isLeaving = leaving.includes(installer) && !target.project;
    // Settings that came from another machine are in no ledger.
    if (!isLeaving && mayBeInstalled(installer, { ...target, project: undefined })) projects.push(undefined);
    const places = [...new Set(projects)].map((project) =>
      project ? `${installer.name} in ${shortPath(project)}` : installer.name,
    );
    return installer.findPlugins?.(target).length ? [...places, `the ${installer.name} plugin`] : places;
  });
}

function mayBeInstalled(installer: Installer, target: Target): boolean {
  return quietly(() => isInstalled(installer, target)) ?? true;
}
