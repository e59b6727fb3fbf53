/** One `insert` row in a cordis.patch.yml, added and removed as text so that the rest keeps its bytes. */
import { isMap, isNode, isSeq, LineCounter, type Node, parseDocument, type YAMLSeq } from 'yaml';
import { appendLines, indentOfLine, insert, splice, startOfLine } from '../../install/text.js';
import type { FileEdit } from '../../install/types.js';

export interface PluginRow {
  id: string;
  name: string;
}

export function pluginRowEdit(file: string, row: PluginRow): FileEdit {
  const checked = <Text extends string | undefined>(text: Text, shouldHoldRow: boolean): Text => {
    if (Boolean(findRow(readPatches(text), row.id)) !== shouldHoldRow)
      throw new Error('its layout cannot be edited safely');
    return text;
  };
  return {
    file,
    purpose: 'the row that loads the plugin',
    add: (text = '') => checked(addRow(text, row), true),
    remove: (text) => checked(removeRow(text, row.id), false),
  };
}

function addRow(text: string, { id, name }: PluginRow): string {
  const patches = readPatches(text);
  if (findRow(patches, id)) return text;
  const patch = `insert: [{ id: ${id}, name: ${name} }]`;
  if (!patches) return appendLines(text, [`- ${patch}`]);
  const [start, end] = rangeOf(patches);
  const last = patches.items.at(-1);
  const hasOwnLine = text.slice(startOfLine(text, start), endOfLine(text, end)).trim() === '[]';
  if (!last) return splice(text, start, end, hasOwnLine ? `- ${patch}` : `[{ ${patch} }]`);
  if (patches.flow) return insert(text, rangeOf(last)[1], `, { ${patch} }`);
  const cut = endOfLine(text, end);
  return appendLines(text.slice(0, cut), [`${indentOfLine(text, start)}- ${patch}`]) + text.slice(cut);
}

function removeRow(text: string, id: string): string | undefined {
  const patches = readPatches(text);
  const found = findRow(patches, id);
  if (!patches || !found) return text;
  if (found.rows.items.length > 1) return removeItem(text, found.rows, found.row);
  if (patches.items.length > 1) return removeItem(text, patches, found.patch);
  // DSH does not start on a file that holds only comments.
  const [start, end] = rangeOf(patches);
  const emptied = splice(text, start, text.slice(0, end).trimEnd().length, '[]');
  return emptied.trim() === '[]' ? undefined : emptied;
}

/** From a list that has other items. */
function removeItem(text: string, list: YAMLSeq, item: unknown): string {
  const [start, end] = rangeOf(item);
  if (!list.flow) return splice(text, startOfLine(text, text.lastIndexOf('-', start)), endOfLine(text, end), '');
  const index = list.items.indexOf(item);
  if (index === 0) return splice(text, start, rangeOf(list.items[1])[0], '');
  return splice(text, rangeOf(list.items[index - 1])[1], end, '');
}

function findRow(patches: YAMLSeq | undefined, id: string) {
  for (const patch of patches?.items ?? []) {
    const rows = isMap(patch) ? patch.get('insert') : undefined;
    if (!isSeq(rows)) continue;
    const row = rows.items.find((item) => isMap(item) && item.get('id') === id);
    if (row) return { patch, rows, row };
  }
  return undefined;
}

function readPatches(text = ''): YAMLSeq | undefined {
  const lineCounter = new LineCounter();
  const { errors, contents } = parseDocument(text.replace(/^\uFEFF/, '\n'), { lineCounter, prettyErrors: false });
  const failAt = (offset: number, cause: string): never => {
    const { line, col } = lineCounter.linePos(offset);
    throw new Error(`line ${text.startsWith('\uFEFF') ? line - 1 : line}, column ${col}: ${cause}`);
  };
  if (errors[0]) return failAt(errors[0].pos[0], errors[0].message);
  if (!contents || contents.range[0] === contents.range[1]) return undefined;
  return isSeq(contents) ? contents : failAt(contents.range[0], 'expected a list of patches');
}

function rangeOf(node: unknown): NonNullable<Node['range']> {
  return (isNode(node) && node.range) || [0, 0, 0];
}

/** Just past the line that holds the character before `offset`. */
function endOfLine(text: string, offset: number): number {
  return text.indexOf('\n', offset - 1) + 1 || text.length;
}
