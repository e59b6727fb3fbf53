import { quietly } from '../../text/quietly.js';

interface Cursor {
  lines: string[];
  index: number;
}

const KEY = /^("[^"]*"|'[^']*'|[^\s"'[{].*?):(?: +|$)/;
const ITEM = /^-(?: +|$)/;
const FLOW_ITEM = /(?:"[^"]*"|'[^']*'|[^,])+/g;

/**
 * Enough YAML for task definitions, since hooks cannot afford to load a library: block maps and lists, block texts,
 * and flat `[a, b]` and `{a: b}`. Every scalar stays text, and aliases are not followed.
 */
export function readYaml(text: string): unknown {
  return quietly(() => readBlock({ lines: text.split('\n'), index: 0 }, 0));
}

function readBlock(cursor: Cursor, minimumIndent: number): unknown {
  const line = nextLine(cursor);
  if (line === undefined || indentOf(line) < minimumIndent) return undefined;
  if (ITEM.test(line.trim())) return readList(cursor, indentOf(line));
  if (KEY.test(line.trim())) return readMap(cursor, indentOf(line));
  cursor.index += 1;
  return readValue(cursor, line.trim(), minimumIndent - 1);
}

function readList(cursor: Cursor, indent: number): unknown[] {
  const items: unknown[] = [];
  for (let line = nextLine(cursor); line && indentOf(line) === indent; line = nextLine(cursor)) {
    if (!ITEM.test(line.trim())) break;
    // With its dash blanked, an item is a block like any other.
    cursor.lines[cursor.index] = line.replace('-', ' ');
    items.push(readBlock(cursor, indent + 1));
  }
  return items;
}

function readMap(cursor: Cursor, indent: number): unknown {
  const entries: [string, unknown][] = [];
  for (let line = nextLine(cursor); line && indentOf(line) === indent; line = nextLine(cursor)) {
    const [head, key] = KEY.exec(line.trim()) ?? [];
    if (head === undefined || key === undefined) break;
    cursor.index += 1;
    const rest = line
      .trim()
      .slice(head.length)
      .replace(/^&\S+ *|^#.*/, '');
    // A list may stand as far left as its key.
    const isList = ITEM.test(nextLine({ ...cursor })?.trim() ?? '');
    const value = rest ? readValue(cursor, rest, indent) : readBlock(cursor, isList ? indent : indent + 1);
    entries.push([scalar(key), value]);
  }
  return Object.fromEntries(entries);
}

/** A value that starts with `first` and goes on through the lines that are indented past its parent. */
function readValue(cursor: Cursor, first: string, parentIndent: number): unknown {
  const more: string[] = [];
  for (; cursor.index < cursor.lines.length; cursor.index++) {
    const line = cursor.lines[cursor.index] as string;
    if (line.trim() && indentOf(line) <= parentIndent) break;
    more.push(line.trim());
  }
  if (/^[|>]/.test(first)) return more.join(first.startsWith('|') ? '\n' : ' ').trim();
  const text = [first, ...more].map(withoutComment).join(' ').trim();
  const items = () => (text.slice(1, -1).match(FLOW_ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
  if (text.startsWith('[')) return items().map(scalar);
  return text.startsWith('{') ? readMap({ lines: items(), index: 0 }, 0) : scalar(text);
}

function withoutComment(line: string): string {
  const quoted = /^(?:"(?:[^"\\]|\\.)*"|'[^']*')/.exec(line)?.[0] ?? '';
  return quoted + line.slice(quoted.length).replace(/(?:^| )#.*/, '');
}

function scalar(text: string): string {
  if (/^'.*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  return /^".*"$/.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
}

/** Moves past blank lines and comments, and shows the line that it stops at. */
function nextLine(cursor: Cursor): string | undefined {
  while (/^\s*(?:#|---|$)/.test(cursor.lines[cursor.index] ?? 'end')) cursor.index += 1;
  return cursor.lines[cursor.index];
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
