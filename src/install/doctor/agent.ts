/** The checks that each agent gets. */
import { modifiedAt } from '../../receipts/files.js';
import { layout } from '../../receipts/layout.js';
import { formatDuration } from '../../text/duration.js';
import { readSavedText } from '../files.js';
import { describeObstacle, findProgram, isAgentPresent, isInstalled } from '../presence.js';
import { hasRuntime } from '../runtime.js';
import { type FileEdit, type Installer, type Plugin, type Target, UnusableFileError } from '../types.js';
import { editCommand, installCommand, ok, problem, warning } from './findings.js';
import { versionOf } from './machine.js';
import { selfTest } from './self-test.js';
import type { AgentDoctor, Finding } from './types.js';

export interface AgentReport {
  id: string;
  name: string;
  version?: string;
  installed: boolean;
  /** What renews this installation. */
  reinstall?: string;
  findings: Finding[];
}

/** `isRequired` makes it a problem if stalegreen is not installed for this agent. */
export async function examineAgent(
  doctor: AgentDoctor,
  target: Required<Target>,
  isRequired: boolean,
): Promise<AgentReport> {
  const { installer } = doctor;
  const program = findProgram(installer.id, target.env);
  const { scopes, unreadable } = findScopes(installer, target);
  const plugins = installer.findPlugins?.(target) ?? [];
  const installed = scopes.length + plugins.length > 0;
  const version = program && (await versionOf(program, target.env));
  const report = { id: installer.id, name: installer.name, version, installed };
  if (!installed && unreadable.length > 0) return { ...report, findings: unreadable };
  if (!installed) return { ...report, findings: [absence(installer, target, isRequired)] };

  const installation = { target, scopes, program };
  const files = inspectFiles(installer, scopes);
  // An outdated command may name another home, which a self-test must not write to.
  const isTestable = hasRuntime(target.home) && files.every(({ level }) => level === 'ok');
  const findings = [
    ...unreadable,
    ...files,
    ...plugins.map(describePlugin),
    ...((await doctor.inspect?.(installation)) ?? []),
    inspectLastFired(installer, target),
    ...(isTestable ? [await selfTest(doctor, installation)] : []),
  ];
  return { ...report, reinstall: installCommand(installer, scopes[0]), findings };
}

function findScopes(installer: Installer, target: Required<Target>): { scopes: Target[]; unreadable: Finding[] } {
  const user = { ...target, project: undefined };
  const switchOf = (scope: Target) => installer.edits(scope).at(-1)?.file;
  // In the home folder, the repository's file is the user's.
  const candidates = switchOf(target) === switchOf(user) ? [user] : [user, target];
  const unreadable: Finding[] = [];
  const scopes = candidates.filter((scope) => {
    try {
      return isInstalled(installer, scope);
    } catch (error) {
      if (!(error instanceof UnusableFileError)) throw error;
      unreadable.push(problem('installed', error.message, editCommand(error.file)));
      return false;
    }
  });
  return { scopes, unreadable };
}

function absence(installer: Installer, { env }: Target, isRequired: boolean): Finding {
  if (isRequired) return problem('installed', 'no', installCommand(installer));
  if (!isAgentPresent(installer, env)) return ok('installed', 'no, and the agent is not on this machine');
  return warning('installed', `no; \`${installCommand(installer)}\` adds it`);
}

/** Each file once: two scopes may share one. */
function inspectFiles(installer: Installer, scopes: Target[]): Finding[] {
  const byFile = scopes.flatMap((scope) =>
    installer.edits(scope).map((edit) => [edit.file, inspectFile(edit, installer, scope)] as const),
  );
  return [...new Map(byFile).values()];
}

/** A file is right when another install would not change it. */
function inspectFile({ file, purpose, add, findObstacle }: FileEdit, installer: Installer, scope: Target): Finding {
  try {
    const text = readSavedText(file);
    const obstacle = text && findObstacle?.(text);
    if (obstacle) return problem('installed', describeObstacle(installer, file, obstacle), editCommand(file));
    if (add(text) === text) return ok('installed', `${purpose} in ${file}`);
    const state = text === undefined ? 'missing' : 'out of date';
    return problem('installed', `${file} is ${state}`, installCommand(installer, scope));
  } catch (error) {
    return problem('installed', `${file}: ${(error as Error).message}`, editCommand(file));
  }
}

function describePlugin({ name }: Plugin): Finding {
  return ok('installed', `the plugin ${name}`);
}

function inspectLastFired({ id }: Installer, { home }: Target): Finding {
  const firedAt = modifiedAt(layout.fired(home, id));
  if (firedAt === undefined) return warning('last fired', 'never. Start a new conversation, then look again');
  return ok('last fired', `${formatDuration(Date.now() - firedAt)} ago`);
}
