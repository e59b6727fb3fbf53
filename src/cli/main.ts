import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { plain } from '../text/plain.js';
import { UserError } from './errors.js';

type CommandModule = { register(program: Command): void };

/** Only the command that was asked for is loaded; help and mistakes load them all. */
const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  // Setting up
  demo: () => import('./demo.js'),
  install: () => import('./install.js'),
  uninstall: () => import('./uninstall.js'),
  doctor: () => import('./doctor.js'),
  // Evidence
  status: () => import('./status.js'),
  receipts: () => import('./receipts.js'),
  check: () => import('./check.js'),
  run: () => import('./run.js'),
  // Explaining
  explain: () => import('./explain.js'),
  // Transcripts
  history: () => import('./history.js'),
  stats: () => import('./stats.js'),
  redact: () => import('./redact.js'),
  // Approvals
  approve: () => import('./approve/index.js'),
};

async function main(): Promise<void> {
  const program = new Command('stalegreen').description(manifest.description).version(manifest.version);
  program.enablePositionalOptions().exitOverride();
  const name = process.argv[2] ?? '';
  const loaders = Object.entries(COMMANDS).filter(([key]) => key === name || !Object.hasOwn(COMMANDS, name));
  for (const [, load] of loaders) (await load()).register(program);
  await program.parseAsync();
}

function report(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  process.exitCode = isUsage && error.exitCode === 0 ? 0 : 2;
  if (isUsage) return;
  const isExpected = error instanceof UserError || (error instanceof Error && 'syscall' in error);
  console.error(`stalegreen: ${plain(isExpected ? error.message : String((error as Error).stack ?? error))}`);
}

main().catch(report);
