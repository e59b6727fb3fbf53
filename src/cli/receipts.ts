import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { gatherEvidence } from '../conversation/evidence.js';
import { modifiedAt } from '../receipts/files.js';
import { layout } from '../receipts/layout.js';
import { SPOOLED } from '../receipts/spool.js';
import { allReceiptIds, indexedIds, inOrder, readReceipt, readReceipts } from '../receipts/store.js';
import type { Receipt } from '../receipts/types.js';
import { formatDuration } from '../text/duration.js';
import { oneLine, plain } from '../text/plain.js';
import { UserError } from './errors.js';
import { matchSessions } from './sessions.js';
import { CELLS, type Standing, standingOf } from './standing.js';
import { lookAround, type Surroundings } from './surroundings.js';
import { colors, print, printJson, printWrapped, table } from './terminal.js';

const LISTED = 20;

interface Options {
  log?: boolean;
  session?: string;
  all?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('receipts')
    .alias('receipt')
    .description(`list the last ${LISTED} runs in this work tree, or show one`)
    .argument('[id]', 'a receipt, such as r-7k2m9q')
    .option('--log', "print the run's output; with no id, the last run's")
    .option('--session <id>', 'only the runs of the conversation whose id starts with this')
    .option('--all', 'every run, in every work tree')
    .option('--json', 'print JSON')
    .action(receipts);
}

function receipts(id: string | undefined, options: Options): void {
  const around = lookAround();
  const chosen = id === undefined ? list(around, options) : [find(around, id)];
  if (options.log) {
    printLog(around, chosen.at(-1));
    return;
  }
  const evidence = gatherEvidence(around);
  // Only a receipt asked for by name is worth the fingerprint of another work tree.
  const shown = chosen.map((receipt) =>
    standingOf(receipt, id || receipt.workTree === around.workTree ? evidence : undefined, around.config),
  );
  if (options.json) printJson(id ? shown[0] : shown);
  else if (id && shown[0]) printOne(around, shown[0]);
  else if (options.session && shown.length === 0) printWrapped('No run is from a conversation with such an id.');
  else printTable(shown, around.workTree);
}

function list({ home, workTree, unstored }: Surroundings, { all, session }: Options): Receipt[] {
  if (session) {
    const sessions = new Set([session, ...matchSessions(home, session)]);
    const stored = readReceipts(
      home,
      [...sessions].flatMap((id) => indexedIds(home, ['session', id])),
    );
    return inOrder([...unstored.filter((receipt) => receipt.session?.startsWith(session)), ...stored]);
  }
  if (all) return inOrder([...unstored, ...readReceipts(home, allReceiptIds(home))]);
  const stored = readReceipts(home, indexedIds(home, ['workTree', workTree], LISTED));
  return inOrder([...unstored.filter((receipt) => receipt.workTree === workTree), ...stored]);
}

function find({ home, unstored }: Surroundings, given: string): Receipt {
  const id = given.startsWith('r-') ? given : `r-${given}`;
  const receipt = readReceipt(home, id) ?? unstored.find((run) => run.id === id);
  if (!receipt) throw new UserError(`there is no receipt "${given}". \`stalegreen receipts --all\` lists them.`);
  return receipt;
}

function logFile({ home, spools }: Surroundings, { id }: Receipt): string | undefined {
  return [layout.log(home, id), ...spools.map((spool) => `${spool}/${id}/${SPOOLED.log}`)].find(modifiedAt);
}

function printLog(around: Surroundings, receipt: Receipt | undefined): void {
  const file = receipt && logFile(around, receipt);
  if (!file) throw new UserError(receipt ? `the log of ${receipt.id} is gone.` : 'nothing has run in this work tree.');
  process.stdout.write(plain(readFileSync(file, 'utf8').replace(/\r\n?/g, '\n')));
}

function printTable(standings: Standing[], workTree: string): void {
  if (standings.length === 0) {
    printWrapped(
      'No receipts yet. They come from the checks that your agent runs, and from `stalegreen run -- <command>`.',
    );
    return;
  }
  const rows = standings.map((run) => [
    run.id,
    CELLS.age(run),
    run.workTree === workTree ? CELLS.command(run) : `${run.command} (in ${run.directory})`,
    CELLS.result(run),
    CELLS.counts(run),
    CELLS.holds(run),
  ]);
  print(table([['ID', 'AGE', 'COMMAND', 'RESULT', 'COUNTS', 'HOLDS'], ...rows]));
}

function printOne(around: Surroundings, run: Standing): void {
  const { exit, signal, startedAt, endedAt, freshness } = run;
  const holds = CELLS.holds(run);
  const fields: Record<string, (string | false | undefined)[]> = {
    Command: [run.command],
    Result: [[run.result, exit !== undefined && `exit ${exit}`, signal, CELLS.counts(run)].filter(Boolean).join(', ')],
    Failing: run.steps.flatMap((step) => step.failures),
    Steps: run.steps.map((step) => `${step.runner} (${step.categories.join(', ') || 'unknown kind'}): ${step.outcome}`),
    Holds: [typeof holds === 'string' ? 'unknown' : holds.text],
    Changed: freshness?.changed ?? [],
    Folder: [run.directory],
    Started: [new Date(startedAt).toISOString()],
    Took: [endedAt !== undefined && formatDuration(endedAt - startedAt)],
    By: [run.agent ? `${run.agent}, conversation ${run.session}` : 'hand', run.subagent && `subagent ${run.subagent}`],
    Source: [run.source],
    Tree: [run.after],
    Log: [logFile(around, run)],
  };
  print(colors.bold(run.id));
  for (const [label, values] of Object.entries(fields)) {
    for (const [index, value] of values.filter((value) => typeof value === 'string').entries()) {
      print(`${colors.dim((index === 0 ? label : '').padEnd(9))}${oneLine(value)}`);
    }
  }
}
