import { tryParse } from '../../text/quietly.js';
import { entryOf } from '../arguments.js';

/** Definition files are anyone's, so each value is checked where it is used. */
export type Table = Record<string, unknown>;

export function asTable(value: unknown): Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};
}

export function asList(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** One text or a list of them. */
export function asTexts(value: unknown): string[] {
  return asList(value).filter((item) => typeof item === 'string');
}

export function dig(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => entryOf(asTable(parent), key), value);
}

export function readJson(text: string | undefined): unknown {
  return text === undefined ? undefined : tryParse(text);
}
