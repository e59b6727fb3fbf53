import { quietly } from '../../text/quietly.js';
import { asTable, type Table } from './data.js';

interface Cursor {
  text: string;
  position: number;
}

const BLANK = /(?:\s+|#.*)*/y;
const BARE_KEY = /[\w-]+/y;
const BARE_VALUE = /[^,\]}#\n]+/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };

/**
 * Enough TOML for task definitions, since hooks cannot afford to load a library. Numbers, dates and booleans stay
 * text. Undefined if the file is broken.
 */
export function readToml(text: string): Table | undefined {
  return quietly(() => readDocument({ text, position: 0 }));
}

function readDocument(cursor: Cursor): Table {
  const root = newTable();
  let current = root;
  while (next(cursor) !== undefined) {
    if (skip(cursor, '[')) {
      const isList = skip(cursor, '[');
      const path = readKey(cursor);
      // No task lives in a list of tables.
      current = isList ? newTable() : tableAt(root, path);
      expect(cursor, isList ? ']]' : ']');
    } else {
      readPair(cursor, current);
    }
  }
  return root;
}

function readPair(cursor: Cursor, table: Table): void {
  const path = readKey(cursor);
  expect(cursor, '=');
  tableAt(table, path.slice(0, -1))[path.at(-1) as string] = readValue(cursor);
}

function readKey(cursor: Cursor): string[] {
  const path: string[] = [];
  do path.push(isQuote(next(cursor)) ? readString(cursor) : take(cursor, BARE_KEY));
  while (skip(cursor, '.'));
  return path;
}

function readValue(cursor: Cursor): unknown {
  if (isQuote(next(cursor))) return readString(cursor);
  if (skip(cursor, '[')) {
    const list: unknown[] = [];
    for (; !skip(cursor, ']'); skip(cursor, ',')) list.push(readValue(cursor));
    return list;
  }
  if (skip(cursor, '{')) {
    const table = newTable();
    for (; !skip(cursor, '}'); skip(cursor, ',')) readPair(cursor, table);
    return table;
  }
  return take(cursor, BARE_VALUE).trim();
}

function readString(cursor: Cursor): string {
  const { text, position } = cursor;
  const mark = text[position] as string;
  const fence = text.startsWith(mark.repeat(3), position) ? mark.repeat(3) : mark;
  const start = position + fence.length;
  let end = start;
  while (end < text.length && !text.startsWith(fence, end)) end += mark === '"' && text[end] === '\\' ? 2 : 1;
  // The text of a triple-quoted string may itself end in a quote.
  while (fence !== mark && text[end + fence.length] === mark) end += 1;
  cursor.position = end;
  expect(cursor, fence);
  const content = text.slice(start, end).replace(/^\n/, '');
  if (mark === "'") return content;
  return content.replace(/\\(?:\n\s*|(.))/g, (_, letter = '') => ESCAPES[letter] ?? letter);
}

function tableAt(root: Table, path: string[]): Table {
  return path.reduce((table, key) => {
    table[key] ??= newTable();
    return asTable(table[key]);
  }, root);
}

/** Without a prototype, so that a key named `__proto__` is only a key. */
function newTable(): Table {
  return Object.create(null);
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

/** The next character that is not blank or in a comment. */
function next(cursor: Cursor): string | undefined {
  take(cursor, BLANK);
  return cursor.text[cursor.position];
}

function skip(cursor: Cursor, token: string): boolean {
  const isThere = next(cursor) !== undefined && cursor.text.startsWith(token, cursor.position);
  if (isThere) cursor.position += token.length;
  return isThere;
}

function expect(cursor: Cursor, token: string): void {
  if (!skip(cursor, token)) throw new SyntaxError(`expected ${token}`);
}

function take(cursor: Cursor, pattern: RegExp): string {
  pattern.lastIndex = cursor.position;
  const match = pattern.exec(cursor.text);
  if (!match) throw new SyntaxError(`expected ${pattern.source}`);
  cursor.position = pattern.lastIndex;
  return match[0];
}
