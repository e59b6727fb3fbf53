import picocolors from 'picocolors';
import type { Verdict } from '../gate/types.js';
import { oneLine } from '../text/plain.js';
import { fill, widthOf, wrap } from './wrap.js';

const { env, stdout } = process;

// picocolors would also colour a pipe whenever CI is set.
const isColored = !env.NO_COLOR && (Boolean(env.FORCE_COLOR) || (stdout.isTTY === true && env.TERM !== 'dumb'));
export const colors: ReturnType<typeof picocolors.createColors> = picocolors.createColors(isColored);

export type Paint = (text: string) => string;
/** Text is cleaned and fitted before it is painted, so foreign text cannot pass for our colours. */
export type Cell = string | { text: string; paint: Paint };

const GAP = '  ';
/** Cut any shorter, a command or a claim says nothing. */
const NARROWEST_COLUMN = 13;
const FIGURE = /^<?\d+%?$/;

export const VERDICT_PAINTS: Record<Verdict, Paint> = {
  FRESH: colors.green,
  FAILED: colors.red,
  STALE: colors.yellow,
  MASKED: colors.yellow,
  PARTIAL: colors.yellow,
  RUNNING: colors.cyan,
  NONE: colors.magenta,
};

// A reader that has seen enough (`| head`) is no error.
stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

/** Prints a line as it is: pass foreign text through `plain` or `oneLine` first. */
export function print(text = ''): void {
  stdout.write(`${text}\n`);
}

/** As `print`, for sentences: they are wrapped to the terminal. */
export function printWrapped(text: string): void {
  print(wrap(text, terminalWidth()));
}

export function printJson(value: unknown): void {
  print(toJson(value));
}

export function toJson(value: unknown): string {
  // JSON escapes the C0 controls but not the C1 ones, which terminals also obey.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escaped);
}

export function paintVerdict(verdict: Verdict): string {
  return VERDICT_PAINTS[verdict](verdict);
}

/** Unlimited in a pipe, unless COLUMNS says otherwise. */
export function terminalWidth(): number {
  return stdout.columns || Number(env.COLUMNS) || Number.POSITIVE_INFINITY;
}

/** Aligns rows under the first, their heading. The widest columns are cut until the table fits, or else it is a list. */
export function table(rows: Cell[][], width = terminalWidth()): string {
  const texts = rows.map((row) => row.map((cell) => oneLine(typeof cell === 'string' ? cell : cell.text, 200)));
  const widths = fitColumns(texts, width);
  if (totalOf(widths) > width) return list(rows, width);
  const lines = rows.map((row, rowIndex) => {
    const cells = row.map((cell, column) => {
      const text = cut(texts[rowIndex]?.[column] ?? '', widths[column] ?? 0);
      const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
      return (typeof cell === 'string' ? text : cell.paint(text)) + padding;
    });
    return cells.join(GAP).trimEnd();
  });
  return lines.map((line, index) => (index === 0 ? colors.dim(line) : line)).join('\n');
}

/** Each row on as many lines as it takes. Bare figures and the last column need their heading. */
function list([headings = [], ...rows]: Cell[][], width: number): string {
  const entryOf = (cell: Cell, column: number): string => {
    const { text, paint } = typeof cell === 'string' ? { text: cell, paint: String } : cell;
    const needsHeading = FIGURE.test(text) || column === headings.length - 1;
    const label = needsHeading ? `${String(headings[column]).toLowerCase()}: ` : '';
    return text && colors.dim(label) + paint(cut(text, width - GAP.length - label.length));
  };
  const piecesOf = (row: Cell[]) =>
    row
      .map(entryOf)
      .filter(Boolean)
      .map((entry, index) => (index > 0 ? GAP : '') + entry);
  return rows.map((row) => fill(piecesOf(row), width, GAP)).join('\n');
}

function totalOf(widths: number[]): number {
  return widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length);
}

function fitColumns(rows: string[][], available: number): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, text] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(text));
  }
  let excess = totalOf(widths) - available;
  for (; excess > 0 && Math.max(...widths) > NARROWEST_COLUMN; excess -= 1) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  return widths;
}

function cut(text: string, width: number): string {
  let length = width;
  while (length > 1 && widthOf(oneLine(text, length)) > width) length -= 1;
  return oneLine(text, length);
}
