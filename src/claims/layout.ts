import { proseLines } from './prose.js';

/** A line of prose, with the Markdown around it taken off. */
export interface Line {
  text: string;
  /** The heading, lead-in or outer list item that it stands under. */
  parent?: Line;
  /** For a plain line: the items of a list that ends just above it. */
  listAbove?: Line[];
  /** The line before it, if that is as deep. */
  sibling?: Line;
}

interface Block {
  text: string;
  kind: 'heading' | 'leadIn' | 'plain' | 'item' | 'row';
  /** Headings are negative, paragraphs are 0, and a list item is one more than its indent. */
  depth: number;
}

interface Column {
  name: string;
  isMoot: boolean;
}

const HEADING = /^#{1,6}(?=\s)/;
const BULLET = /^(?:[-*+•]|\d{1,3}[.)])\s+|^\d{1,3}、|^(?=[✅✓✔❌])/;
const LEAD_IN = /[:：]\*{0,2}$|^\*\*[^*]+\*\*$/;
const LINK = /\[([^[\]]*)\]\([^()\s]*\)/g;
const UNDERLINED = /^_{1,2}([^_]+)_{1,2}$/;
/** A cell that means nothing without its column's name. */
const BARE_CELL = /^(?:[\d,/]{1,12}|[✅✓✔❌✗]\ufe0f?)$/;

const HEADING_LEVELS = 7;
const LONGEST_COLUMN_NAME = 30;
const LONGEST_LIST = 12;
const DEEPEST_NESTING = 12;

type TextTest = (text: string) => boolean;

/** The lines that hold a cue or stand under one. A table's cells are left out where `isMoot` says so of their column. */
export function readLines(message: string, hasCue: TextTest, isMoot: TextTest): Line[] {
  const lines: Line[] = [];
  const open: { line: Line; depth: number; isWanted: boolean }[] = [];
  let list: Line[] = [];
  let columns: Column[] | undefined;
  let previous: Line | undefined;
  let previousDepth: number | undefined;

  for (const source of proseLines(message)) {
    const { text, kind, depth } = readBlock(source);
    while ((open.at(-1)?.depth ?? -Infinity) >= depth) open.pop();
    const outer = open.at(-1);
    // A heading governs its lists, and of its paragraphs only the first.
    const isUnder = depth > 0 || (depth === 0 && outer?.line === previous);
    const line: Line = {
      text: kind === 'row' ? rowText(text, columns) : text,
      parent: isUnder ? outer?.line : undefined,
      listAbove: kind === 'plain' && list.length > 0 ? list : undefined,
      sibling: kind !== 'row' && depth === previousDepth ? previous : undefined,
    };
    const isWanted = (isUnder && outer?.isWanted) || hasCue(line.text);
    if (isWanted) lines.push(line);
    if (kind !== 'plain' && kind !== 'row' && open.length < DEEPEST_NESTING) open.push({ line, depth, isWanted });

    columns = kind === 'row' ? (columns ?? columnsOf(text, isMoot)) : undefined;
    if (kind !== 'item') list = [];
    else if (list.length < LONGEST_LIST) list.push(line);
    previous = line;
    previousDepth = depth;
  }
  return lines;
}

function readBlock(source: string): Block {
  const line = source.trim();
  const text = line.includes('](') ? line.replace(LINK, '$1') : line;
  const indent = source.indexOf(line);
  if (text.startsWith('|')) return { text, kind: 'row', depth: indent + 1 };
  const bullet = BULLET.exec(text)?.[0];
  if (bullet !== undefined) return { text: text.slice(bullet.length), kind: 'item', depth: indent + 1 };
  const level = HEADING.exec(text)?.[0].length;
  if (level) return { text: text.slice(level + 1), kind: 'heading', depth: level - HEADING_LEVELS };
  return { text: UNDERLINED.exec(text)?.[1] ?? text, kind: LEAD_IN.test(text) ? 'leadIn' : 'plain', depth: 0 };
}

function columnsOf(header: string, isMoot: TextTest): Column[] {
  const names = cellsOf(header).map((cell) => cell.slice(0, LONGEST_COLUMN_NAME));
  return names.map((name) => ({ name, isMoot: isMoot(name) }));
}

function rowText(row: string, columns: Column[] = []): string {
  const named = (cell: string, index: number): string => {
    const column = index > 0 ? columns[index] : undefined;
    if (column?.isMoot) return '';
    return column?.name && BARE_CELL.test(cell) ? `${column.name}: ${cell}` : cell;
  };
  return cellsOf(row).map(named).join(' | ');
}

function cellsOf(row: string): string[] {
  const cells = row.slice(1, row.endsWith('|') ? -1 : undefined).split('|', LONGEST_LIST);
  return cells.map((cell) => cell.trim());
}
