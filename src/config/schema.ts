import { CATEGORIES } from '../runners/types.js';
import { DURATION_PATTERN } from '../text/duration.js';
import type { Config } from './types.js';

/** The part of JSON Schema that the settings use. One description serves the validator and editors. */
export interface Schema {
  description?: string;
  type?: 'object' | 'array' | 'string' | 'integer' | 'boolean';
  enum?: readonly string[];
  minimum?: number;
  minLength?: number;
  pattern?: string;
  format?: 'regex';
  examples?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: false;
}

export function objectOf(properties: Record<string, Schema>, required?: string[]): Schema {
  return { type: 'object', properties, required, additionalProperties: false };
}

export const TEXT: Schema = { type: 'string', minLength: 1 };
export const FLAG: Schema = { type: 'boolean' };
const REGEX: Schema = { ...TEXT, format: 'regex' };

const SETTINGS: Record<keyof Config, Schema> = {
  policy: {
    description: 'Whether an unbacked claim sends the agent back, or is only reported to you.',
    enum: ['block', 'advisory'],
  },
  mode: {
    description: 'rewrite: record checks. off: only observe them. strict: also refuse a check that would be masked.',
    enum: ['rewrite', 'off', 'strict'],
  },
  strictNoEvidence: { ...FLAG, description: 'Block a claim with no run behind it even if the agent changed no code.' },
  categories: {
    ...objectOf(Object.fromEntries(CATEGORIES.map((category) => [category, FLAG]))),
    description: 'Set a category to false to stop judging its claims.',
  },
  ignoreCommands: {
    description: 'Commands that start with one of these are never checks. * stands for any text.',
    type: 'array',
    items: TEXT,
  },
  extraRunners: {
    description: 'Further checks: a pattern for the command, and optionally for the output of a pass and a failure.',
    type: 'array',
    items: objectOf({ match: REGEX, category: { enum: CATEGORIES }, pass: REGEX, fail: REGEX }, ['match', 'category']),
  },
  fingerprintIgnore: {
    description: 'Patterns, as in .gitignore, for files whose changes make no run stale.',
    type: 'array',
    items: TEXT,
  },
  tailLines: { description: 'The most log lines shown to the agent with a failure.', type: 'integer', minimum: 0 },
  maxLogBytes: { description: 'A longer log keeps its head and its tail.', type: 'integer', minimum: 1024 },
  prune: {
    description: 'How long receipts and logs are kept.',
    type: 'string',
    pattern: DURATION_PATTERN,
    examples: ['30d', '12h', '2w'],
  },
};

/** What `approval` holds is checked in src/approval, which hooks load only while approvals are on. */
export const CONFIG_SCHEMA: Schema = objectOf({ $schema: TEXT, ...SETTINGS, approval: { type: 'object' } });
