import { isatty } from 'node:tty';
import type { Command } from 'commander';
import { attempt } from '../receipts/faults.js';
import { receiptNote } from '../receipts/note.js';
import { pruneIfDue } from '../receipts/prune.js';
import { classify } from '../runners/classify.js';
import { quoteAll } from '../shell/quote.js';
import { oneLine } from '../text/plain.js';
import { type Exit, exitLike, launch } from '../wrap/launch.js';
import { record } from '../wrap/record.js';
import { lookAround } from './surroundings.js';

export function register(program: Command): void {
  program
    .command('run')
    .description('run a check and record it, by hand or in CI; exits as the check does')
    .usage('-- <command...>')
    .argument('<command...>', 'the program and its arguments')
    .passThroughOptions()
    .action(run);
}

async function run(argv: string[]): Promise<void> {
  const { home, workTree, config, spools } = lookAround();
  const invocation = { argv, env: process.env, descriptors: [] };
  const check = classify(argv, { cwd: process.cwd(), config, env: process.env });
  const plan = { home, project: workTree, spools, config, caller: {}, sinks: [], concurrent: false };
  const { exit, recording } = check
    ? await record({ check, invocation, plan, calls: [], captureTerminal: true })
    : { exit: await launch(invocation), recording: undefined };

  const command = oneLine(quoteAll(argv), 120);
  if (exit.error) console.error(`stalegreen: cannot run \`${command}\`: ${oneLine(whyNotStarted(argv, exit))}`);
  else if (!check)
    console.error(`stalegreen: \`${command}\` is no known check, so it has no receipt. See "extraRunners".`);
  else if (!recording)
    console.error(`stalegreen: \`${command}\` could not be recorded. \`stalegreen doctor\` says why.`);
  // At a terminal the failing lines are on the screen already.
  else
    console.error(await receiptNote(home, recording.receipt, () => recording.output, isatty(1) ? 0 : config.tailLines));
  attempt(home, 'prune', () => pruneIfDue(home, config));
  exitLike(exit);
}

function whyNotStarted([program = '']: string[], { status, error }: Exit): string {
  if (status !== 127) return `${program} cannot be executed (${error?.message})`;
  return /[\s=]/.test(program)
    ? 'no shell reads the command. Give its words apart, and set variables with `env`.'
    : `${program}, or the interpreter that it names, was not found.`;
}
