/** A line of prose, with the Markdown around it taken off. */
export interface Line {
  text: string;
  /** The heading, lead-in or outer list item that it stands under. */
  parent?: Line;
}

interface OpenLine {
  line: Line;
  /** Headings are negative, a lead-in is 0, and a list item is one more than its indent. */
  depth: number;
}

const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const HEADING = /^(#{1,6})\s+/;
const BULLET = /^(?:[-*+•]|\d{1,3}[.)])\s+|^\d{1,3}、|^(?=[✅✓✔❌])/;
const LEAD_IN = /[:：]\**$|^\*\*[^*]+\*\*$/;
const TABLE_RULE = /^[|:\s-]+$/;
const LINK = /\[([^[\]]*)\]\([^()\s]*\)/g;
/** A cell that means nothing without its column's name. */
const BARE_CELL = /^(?:[\d,/]+|[✅✓✔❌✗]\ufe0f?)$/;
const WRAP_WIDTH = 60;
const DEEPEST_HEADING = 7;

/** The message's own prose: no code blocks and no quotations. */
export function readLines(message: string): Line[] {
  const lines: Line[] = [];
  const open: OpenLine[] = [];
  let fence: string | undefined;
  let columns: string[] | undefined;
  let previous = '';

  for (const raw of message.split(/\r\n?|\n/)) {
    const text = raw.trim();
    const continues = previous.length > WRAP_WIDTH && /[a-z,]/.test(previous.slice(-1)) && /^[a-z]/.test(text);
    previous = '';
    if (!text.startsWith('|')) columns = undefined;
    if (fence) {
      if (text.startsWith(fence)) fence = undefined;
      continue;
    }
    fence = FENCE.exec(text)?.[0];
    if (fence || text === '' || text.startsWith('>') || TABLE_RULE.test(text)) continue;

    previous = text;
    const last = lines.at(-1);
    if (continues && last) {
      last.text += ` ${text}`;
      continue;
    }
    const isRow = text.startsWith('|');
    const heading = HEADING.exec(text);
    const bullet = BULLET.exec(text);
    const isItem = bullet !== null || isRow;
    const depth = heading ? heading[0].trim().length - DEEPEST_HEADING : isItem ? raw.indexOf(text) + 1 : 0;
    while ((open.at(-1)?.depth ?? -Infinity) >= depth) open.pop();

    const body = text.slice((heading ?? bullet)?.[0].length).replace(LINK, '$1');
    const follows = isItem || (open.at(-1)?.line === last && !heading);
    const line = { text: isRow ? rowText(body, columns) : body, parent: follows ? open.at(-1)?.line : undefined };
    if (isRow) columns ??= cellsOf(body);
    lines.push(line);
    if (heading || bullet || LEAD_IN.test(text.slice(-200))) open.push({ line, depth });
  }
  return lines;
}

function rowText(row: string, columns: string[] = []): string {
  return cellsOf(row)
    .map((cell, index) =>
      index > 0 && columns[index] && BARE_CELL.test(cell) ? `${columns[index].slice(0, 40)}: ${cell}` : cell,
    )
    .join(' | ');
}

function cellsOf(row: string): string[] {
  return row
    .replace(/^\||\|$/g, '')
    .split('|')
    .map((cell) => cell.trim());
}
