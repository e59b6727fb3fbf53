/** The checks that concern every agent alike. */
import fs from 'node:fs';
import { execa } from 'execa';
import glob from 'fast-glob';
import { findProjectConfig, loadConfig, userConfigFile } from '../../config/load.js';
import { readFaults } from '../../receipts/faults.js';
import { listFolder } from '../../receipts/files.js';
import { layout } from '../../receipts/layout.js';
import { quote } from '../../shell/quote.js';
import { DAY, formatDuration } from '../../text/duration.js';
import { plural } from '../../text/plain.js';
import { findProgram } from '../presence.js';
import { describeRuntime, hasRuntime, isOlder, outdatedFiles, type RuntimeSource } from '../runtime.js';
import type { Target } from '../types.js';
import { editCommand, ok, problem, warning } from './findings.js';
import type { Finding } from './types.js';

const FAULTS_SHOWN = 5;

/** `reinstall` is the command that renews the runtime without adding hooks anywhere new. */
export async function examineMachine(
  target: Required<Target>,
  source: RuntimeSource,
  reinstall: string,
): Promise<Finding[]> {
  const { home, env } = target;
  return [
    inspectRuntime(home, source, reinstall),
    ...(hasRuntime(home) ? [await inspectNode(target, reinstall)] : []),
    ...(findProgram('git', env) ? [] : [warning('git', 'not on the PATH, so repositories cannot be fingerprinted')]),
    ...inspectConfig(target),
    inspectStore(home),
    ...inspectFaults(home),
  ];
}

/** The first version number that `program --version` prints; none if it does not run. */
export async function versionOf(program: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const { stdout, failed } = await execa(program, ['--version'], {
    env,
    stdin: 'ignore',
    timeout: 20_000,
    reject: false,
  });
  return failed ? undefined : /\d+\.\d+[\w.-]*/.exec(stdout)?.[0];
}

function inspectRuntime(home: string, source: RuntimeSource, reinstall: string): Finding {
  const folder = layout.runtime(home);
  if (!hasRuntime(home))
    return problem(
      'runtime',
      `missing from ${folder}, so no hook does anything. A plugin puts it there when a conversation starts with node on the PATH`,
      reinstall,
    );
  const { version = 'of an unknown version' } = describeRuntime(home);
  const outdated = outdatedFiles(home, source);
  if (outdated.length === 0) return ok('runtime', `${version} in ${folder}`);
  if (isOlder(version, source.version))
    return problem('runtime', `${version} is older than this ${source.version}`, reinstall);
  if (/^\d/.test(version) && version !== source.version)
    return warning('runtime', `${version} is newer than this ${source.version}`);
  return problem('runtime', `differs from this package in ${outdated.join(', ')}`, reinstall);
}

async function inspectNode({ home, env }: Target, reinstall: string): Promise<Finding> {
  const { node = 'the Node of the install' } = describeRuntime(home);
  const version = await versionOf(node, env);
  if (version) return ok('node', `${version} at ${node}`);
  return problem(
    'node',
    `${node} is gone or does not run. Hooks use a node on the agent's PATH, and are silent without one`,
    reinstall,
  );
}

function inspectConfig({ home, project }: Required<Target>): Finding[] {
  const { config, problems } = loadConfig(home, project);
  const fileOf = (text: string) =>
    text.startsWith(userConfigFile(home)) ? userConfigFile(home) : findProjectConfig(project);
  if (problems.length > 0) return problems.map((text) => problem('config', text, editCommand(fileOf(text) ?? '')));
  return [ok('config', `policy ${config.policy}, mode ${config.mode}, receipts kept for ${config.prune}`)];
}

function inspectStore(home: string): Finding {
  if (!fs.existsSync(home)) return ok('store', `nothing in ${home} yet`);
  try {
    fs.rmdirSync(fs.mkdtempSync(`${home}/doctor-`));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const fix = code === 'ENOSPC' ? 'stalegreen doctor --prune' : `chmod -R u+rwX ${quote(home)}`;
    return problem('store', `cannot write to ${home} (${code}), so no receipt is kept`, fix);
  }
  const files = glob.sync('**', {
    cwd: home,
    dot: true,
    stats: true,
    followSymbolicLinks: false,
    suppressErrors: true,
  });
  const megabytes = files.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) / 1e6;
  const receipts = listFolder(layout.receipts(home)).filter((name) => name.endsWith('.json'));
  return ok('store', `${plural(receipts.length, 'receipt')}, ${megabytes.toFixed(1)} MB in ${home}`);
}

/** The newest first, each kind once. Only those of the last day count as problems. */
function inspectFaults(home: string): Finding[] {
  const faults = readFaults(home).reverse();
  if (faults.length === 0) return [ok('faults', 'none logged')];
  const kinds = new Map<string, number[]>();
  for (const { at, where, message } of faults) {
    const kind = `${where}: ${message}`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), at]);
  }
  const shown = [...kinds].slice(0, FAULTS_SHOWN).map(([kind, times]) => {
    const age = Date.now() - Math.max(...times);
    const text = `${kind} (${plural(times.length, 'time')}, last ${formatDuration(age)} ago)`;
    return age > DAY ? warning('faults', text) : problem('faults', text, 'stalegreen doctor --clear-faults');
  });
  const hidden = kinds.size - shown.length;
  return hidden > 0
    ? [...shown, warning('faults', `${plural(hidden, 'other kind')} in ${layout.faults(home)}`)]
    : shown;
}
