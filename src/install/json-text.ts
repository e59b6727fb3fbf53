/**
 * Edits to JSON text that touch nothing but the member concerned, and of which `removeAt` exactly undoes `appendAt`.
 * (jsonc-parser's own `modify` reformats the neighbouring lines and drops comments beside a removed member.)
 */
import { createScanner, type JSONPath, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { isRecord } from '../config/validate.js';
import { parseJsonc } from '../text/jsonc.js';
import { appendLines, indentOfLine, insert, newlineOf, splice } from './text.js';

/** The settings in a file's text; none if it is missing or blank. Throws with line and column. */
export function readObject(text: string | undefined): Record<string, unknown> {
  const value = parseJsonc(text ?? '');
  if (value === undefined) return {};
  if (!isRecord(value)) throw new Error('expected a JSON object at the top');
  return value;
}

/** What `readObject` forgives and an agent's own parser does not. */
export function findNonStandardJson(text: string): string | undefined {
  const errors: ParseError[] = [];
  parseTree(withoutBom(text), errors, { disallowComments: true });
  if (!errors[0]) return undefined;
  const { error, offset } = errors[0];
  const line = text.slice(0, offset).split('\n').length;
  return printParseErrorCode(error) === 'InvalidCommentToken'
    ? `a comment on line ${line}`
    : `a trailing comma before the bracket on line ${line}`;
}

/** A text that members can be appended to. */
export function withRootObject(text = ''): string {
  return parseJsonc(text) === undefined ? appendLines(text, ['{}']) : text;
}

/** Adds `value` as the last member of the array at `path`, or under `key` to the object there. */
export function appendAt(text: string, path: JSONPath, value: unknown, key?: string): string {
  const container = nodeAt(text, path);
  const last = container.children?.at(-1);
  const indent = memberIndent(text, container);
  const label = key === undefined ? '' : `${JSON.stringify(key)}:${indent === undefined ? '' : ' '}`;
  const member = label + render(text, value, indent);
  if (indent === undefined)
    return insert(text, last ? endOf(last) : container.offset + 1, last ? `,${member}` : member);

  // After any comments, which belong to what stands before them.
  const close = endOf(container) - 1;
  const position = text.slice(0, close).trimEnd().length;
  const line = newlineOf(text) + indent + member;
  if (!last) {
    const closesOnOwnLine = text.slice(position, close).includes('\n');
    const closingLine = newlineOf(text) + indentOfLine(text, container.offset);
    return insert(text, position, closesOnOwnLine ? line : line + closingLine);
  }
  if (commaAfter(text, last) !== undefined) return insert(text, position, `${line},`);
  return insert(insert(text, position, line), endOf(last), ',');
}

export function replaceAt(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  const isOnOneLine = !text.slice(node.offset, endOf(node)).includes('\n');
  const indent = isOnOneLine ? undefined : indentOfLine(text, node.offset);
  return splice(text, node.offset, endOf(node), render(text, value, indent));
}

/** Removes a member, then each container that this leaves bare. `undefined` when the root was the last of them. */
export function removeAt(text: string, path: JSONPath): string | undefined {
  const rest = removeMember(text, path);
  const parentPath = path.slice(0, -1);
  if (parentPath.length === 0) return rest.trim() === '{}' ? undefined : rest;
  return nodeAt(rest, parentPath).length === '[]'.length ? removeAt(rest, parentPath) : rest;
}

function removeMember(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  const member = node.parent?.type === 'property' ? node.parent : node;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const commaBefore = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;

  const before = dropCharacter(text.slice(0, member.offset), commaBefore);
  const after = dropCharacter(text, ownComma).slice(endOf(member));
  const head = before.trimEnd();
  const leavesNothing = head.length - 1 === member.parent?.offset && /^\s*[\]}]/.test(after);
  if (leavesNothing) return head + after.trimStart();
  // What follows on the member's line must not slide up behind a `//` comment.
  const keepsItsLine = before.slice(head.length).includes('\n') && !/^[ \t]*\r?\n/.test(after);
  return (keepsItsLine ? before : head) + after;
}

function dropCharacter(text: string, offset: number | undefined): string {
  return offset === undefined ? text : splice(text, offset, offset + 1, '');
}

function nodeAt(text: string, path: JSONPath): Node {
  const root = parseTree(withoutBom(text), [], { allowTrailingComma: true });
  const node = path.reduce(childOf, root);
  if (!node) throw new Error(`expected a value at ${path.join('.')}`);
  return node;
}

/** Of two equal keys the last counts, as it does for JSON.parse. */
function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === 'number') return node?.children?.[step];
  return node?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
}

/** The indentation for a new member, or `undefined` where members get no line of their own. */
function memberIndent(text: string, container: Node): string | undefined {
  const own = container.children?.[0];
  const example = own ?? nodeAt(text, []).children?.[0];
  if (example && !text.slice(example.parent?.offset, example.offset).includes('\n')) return undefined;
  return own ? indentOfLine(text, own.offset) : indentOfLine(text, container.offset) + indentUnitOf(text);
}

function render(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll('\n', newlineOf(text) + indent);
}

function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

/** With a space in its place, so that offsets stay true. */
function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
