import { existsSync, rmSync } from 'node:fs';
import type { Command } from 'commander';
import { DOCTORS } from '../adapters/doctors.js';
import { stalegreenHome, userHome } from '../config/home.js';
import { loadConfig } from '../config/load.js';
import { type AgentReport, examineAgent } from '../install/doctor/agent.js';
import { ok, problem } from '../install/doctor/findings.js';
import { examineMachine } from '../install/doctor/machine.js';
import type { Finding } from '../install/doctor/types.js';
import { layout } from '../receipts/layout.js';
import { pruneStore } from '../receipts/prune.js';
import { oneLine, plural } from '../text/plain.js';
import { findWorkTree } from '../tree/git-layout.js';
import { BUILT_RUNTIME } from './setup.js';
import { colors, type Paint, print, printJson } from './terminal.js';

interface Options {
  json?: boolean;
  prune?: boolean;
  clearFaults?: boolean;
  /** `--claude` and the like. */
  [agent: string]: boolean | undefined;
}

const INSTALL_ALL = 'stalegreen install --all';
const LABELS: Record<Finding['level'], Paint> = { ok: colors.green, warning: colors.yellow, problem: colors.red };
const LEVEL_WIDTH = 'warning'.length;
const TOPIC_WIDTH = 'last fired'.length;

export function register(program: Command): void {
  const command = program.command('doctor').description('test the installation; exit 1 if anything is wrong');
  for (const { installer } of DOCTORS)
    command.option(`--${installer.id}`, `only ${installer.name}, which must be set up`);
  command
    .option('--prune', 'first delete the receipts and logs that are older than the `prune` setting')
    .option('--clear-faults', 'first empty the log of faults')
    .option('--json', 'print JSON')
    .action(doctor);
}

async function doctor(options: Options): Promise<void> {
  const target = { home: stalegreenHome(), env: process.env, project: findWorkTree(process.cwd()) };
  const tidied = tidy(target.home, options);
  const named = DOCTORS.filter(({ installer }) => options[installer.id]);
  const doctors = named.length > 0 ? named : DOCTORS;
  const reports: AgentReport[] = [];
  // One at a time: a self-test may hold the event loop, and another agent's probe would time out.
  for (const agent of doctors) reports.push(await examineAgent(agent, target, named.length > 0));
  const reinstall = reports.find((report) => report.reinstall)?.reinstall ?? INSTALL_ALL;
  const findings = [...tidied, ...(await examineMachine(target, BUILT_RUNTIME, reinstall))];
  if (named.length === 0 && !reports.some(({ installed }) => installed)) {
    findings.unshift(problem('installed', 'for no agent', INSTALL_ALL));
  }

  const agents = reports.map(({ reinstall: _, ...agent }) => agent);
  const problems = [...findings, ...agents.flatMap((agent) => agent.findings)].filter(
    ({ level }) => level === 'problem',
  );
  process.exitCode = problems.length > 0 ? 1 : 0;
  if (options.json) return printJson({ ok: problems.length === 0, version: BUILT_RUNTIME.version, findings, agents });
  printFindings(`stalegreen ${BUILT_RUNTIME.version}`, findings);
  for (const agent of agents) printFindings(`${agent.name} ${agent.version ?? ''}`.trim(), agent.findings);
  print(problems.length > 0 ? colors.red(`${plural(problems.length, 'problem')}.`) : colors.green('No problems.'));
}

function tidy(home: string, { prune, clearFaults }: Options): Finding[] {
  if (clearFaults) for (const suffix of ['', '.old']) rmSync(layout.faults(home) + suffix, { force: true });
  if (!prune || !existsSync(home)) return [];
  const { config } = loadConfig(home, process.cwd());
  return [ok('pruned', `${plural(pruneStore(home, config), 'receipt')} older than ${config.prune}`)];
}

function printFindings(heading: string, findings: Finding[]): void {
  print(colors.bold(heading));
  for (const finding of findings) {
    const level = LABELS[finding.level](finding.level.padEnd(LEVEL_WIDTH));
    const text = oneLine(finding.text).replaceAll(` ${userHome()}/`, ' ~/');
    print(`  ${level}  ${finding.topic.padEnd(TOPIC_WIDTH)}  ${text}`);
    if (finding.level === 'problem')
      print(`  ${' '.repeat(LEVEL_WIDTH)}  ${'fix:'.padStart(TOPIC_WIDTH)}  ${colors.cyan(oneLine(finding.fix))}`);
  }
  print();
}
