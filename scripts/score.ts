import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { findChecks, findClaims } from '../src/index.js';

/** A labelled message or a labelled command. */
type Row = { source?: string } & ({ text: string; claims: string[] } | { command: string; categories: string[] });

interface Options {
  source?: string[];
  exclude?: string[];
  misses?: boolean;
}

const program: Command = new Command('score')
  .description('Precision and recall of findClaims or findChecks, counted by row and category')
  .argument('<file>', 'JSON Lines of { text, claims } or { command, categories }, each with an optional source')
  .option('--source <names...>', 'score only the rows of these sources')
  .option('--exclude <names...>', 'leave out the rows of these sources')
  .option('--misses', 'list each row that differs from its label')
  .action(score);
program.parse();

function score(file: string, { source, exclude, misses }: Options): void {
  const rows = readRows(file).filter(
    (row) => (source?.includes(row.source ?? '') ?? true) && !exclude?.includes(row.source ?? ''),
  );
  if (rows.length === 0) program.error(`${file}: no rows to score`);

  const totals = { right: 0, wrong: 0, missed: 0 };
  for (const row of rows) {
    const { input, expected, found } = evaluate(row);
    const wrong = found.filter((category) => !expected.includes(category));
    const missed = expected.filter((category) => !found.includes(category));
    totals.right += found.length - wrong.length;
    totals.wrong += wrong.length;
    totals.missed += missed.length;
    if (misses && wrong.length + missed.length > 0) {
      console.log(`wrong [${wrong}] missed [${missed}] ${JSON.stringify(input)}`);
    }
  }
  const { right, wrong, missed } = totals;
  console.log(`${rows.length} rows: ${right} right, ${wrong} wrong, ${missed} missed`);
  console.log(`precision ${share(right, wrong)}, recall ${share(right, missed)}`);
}

function evaluate(row: Row): { input: string; expected: string[]; found: string[] } {
  if ('command' in row) {
    const found = findChecks(row.command).flatMap(({ categories }) => categories);
    return { input: row.command, expected: row.categories, found: [...new Set(found)] };
  }
  // The labels mark what is asserted without reservation.
  const found = findClaims(row.text).flatMap(({ category, qualified }) => (qualified ? [] : category));
  return { input: row.text, expected: row.claims, found: [...new Set(found)] };
}

function readRows(file: string): Row[] {
  let place = file;
  try {
    const lines = new TextDecoder().decode(readFileSync(file)).split('\n');
    return lines.flatMap((line, index) => {
      place = `${file}:${index + 1}`;
      return line.trim() === '' ? [] : parseRow(line);
    });
  } catch (error) {
    return program.error(`${place}: ${(error as Error).message}`);
  }
}

function parseRow(line: string): Row {
  const row = JSON.parse(line);
  const [input, labels] = row?.command === undefined ? [row?.text, row?.claims] : [row.command, row.categories];
  if (typeof input !== 'string' || !Array.isArray(labels)) {
    throw new Error('expected { text, claims } or { command, categories }');
  }
  return row;
}

function share(right: number, others: number): string {
  return right + others === 0 ? 'undefined' : (right / (right + others)).toFixed(3);
}
