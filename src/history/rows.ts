import { tryParse } from '../text/quietly.js';

/** Helpers for the readers of each agent's rows, whose shapes nobody promises. */

/** A string as it is; of a list of content blocks, their text. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';
  return content.flatMap((block) => (typeof block?.text === 'string' ? [block.text] : [])).join('\n');
}

export function timeOf(timestamp: unknown): number {
  return (typeof timestamp === 'number' ? timestamp : Date.parse(textOf(timestamp))) || 0;
}

/** The number that the pattern's first group finds. */
export function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The object that a text holds as JSON, if it does. */
export function objectIn<Shape extends object>(text: unknown): Shape | undefined {
  if (typeof text !== 'string' || !text.startsWith('{')) return undefined;
  return tryParse(text) as Shape | undefined;
}

/** A test for whether a line holds any of these strings. Quotes within JSON strings are escaped, so `"a"` finds only a whole key or value. */
export function holdsAny(...needles: string[]): (line: Buffer) => boolean {
  const encoded = needles.map((needle) => Buffer.from(needle));
  return (line) => encoded.some((needle) => line.includes(needle));
}

export function parseRow(line: Buffer): unknown {
  // trimStart also takes off a byte order mark.
  return JSON.parse(line.toString().trimStart());
}
