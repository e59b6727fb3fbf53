import { oneLine } from '../text/plain.js';
import { succeeds } from '../text/quietly.js';
import type { Schema } from './schema.js';

interface Kind {
  accepts(value: unknown, schema: Schema): boolean;
  describe(schema: Schema): string;
}

const KINDS: Record<NonNullable<Schema['type']> | 'enum', Kind> = {
  enum: {
    accepts: (value, schema) => schema.enum?.includes(value as string) === true,
    describe: (schema) => `one of ${listed(schema.enum)}`,
  },
  boolean: { accepts: (value) => typeof value === 'boolean', describe: () => 'true or false' },
  integer: {
    accepts: (value, { minimum = 0 }) => Number.isSafeInteger(value) && (value as number) >= minimum,
    describe: ({ minimum = 0 }) => `a whole number, ${minimum} or more`,
  },
  string: {
    accepts: (value, { pattern = '', minLength = 0, format }) =>
      typeof value === 'string' &&
      value.length >= minLength &&
      new RegExp(pattern).test(value) &&
      (format !== 'regex' || isRegex(value)),
    describe({ examples, format }) {
      if (format) return 'a regular expression';
      return examples ? `text like ${listed(examples)}` : 'text';
    },
  },
  array: { accepts: Array.isArray, describe: () => 'a list' },
  object: { accepts: isRecord, describe: () => 'an object' },
};

/** A sentence for each way in which `value` breaks `schema`, naming the key and the valid values. */
export function problemsIn(value: unknown, schema: Schema, key = ''): string[] {
  const kind = KINDS[schema.type ?? 'enum'];
  if (!kind.accepts(value, schema)) {
    const received = value === undefined ? 'missing' : oneLine(JSON.stringify(value), 60);
    return [`${key ? `"${key}"` : 'the content'} must be ${kind.describe(schema)}, but is ${received}`];
  }
  const { items, properties, required = [] } = schema;
  if (items) return (value as unknown[]).flatMap((item, index) => problemsIn(item, items, `${key}[${index}]`));
  if (!properties) return [];
  const record = value as Record<string, unknown>;
  return [...new Set([...Object.keys(record), ...required])].flatMap((name) => {
    const path = key ? `${key}.${name}` : name;
    const property = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (property) return problemsIn(record[name], property, path);
    if (schema.additionalProperties !== false) return [];
    return [`"${oneLine(path, 60)}" is not a known key; the keys are ${listed(Object.keys(properties))}`];
  });
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isRegex(source: string): boolean {
  return succeeds(() => new RegExp(source));
}

function listed(values: readonly string[] = []): string {
  return values.map((value) => `"${value}"`).join(', ');
}
