import { existsSync } from 'node:fs';
import { FLAG, type Schema } from '../config/schema.js';
import { problemsIn } from '../config/validate.js';
import { CATEGORIES, type SettledStep, type Step } from '../runners/types.js';
import { redactSecrets } from '../text/secrets.js';
import { layout } from './layout.js';
import { RECEIPT_FORMAT, type Receipt } from './types.js';

const ID_LETTERS = '0123456789abcdefghjkmnpqrstvwxyz';
const ID_LENGTH = 6;
export const RECEIPT_ID: RegExp = /^r-[0-9a-z]{6}$/;

const TEXT: Schema = { type: 'string' };
const NUMBER: Schema = { type: 'integer' };
const TEXTS = listOf(TEXT);
const CATEGORY_LIST = listOf({ enum: CATEGORIES });

const STEP = shape(
  {
    runner: TEXT,
    categories: CATEGORY_LIST,
    implies: CATEGORY_LIST,
    directory: TEXT,
    tasks: TEXTS,
    packages: TEXTS,
    filters: TEXTS,
    outcome: { enum: ['passed', 'failed', 'unknown', 'not-run'] },
    failures: TEXTS,
  },
  {
    suite: TEXT,
    counts: shape({ passed: NUMBER, failed: NUMBER, skipped: NUMBER }),
    parts: shape({ passed: TEXTS, failed: TEXTS }),
  },
);

const RECEIPT = shape(
  {
    format: NUMBER,
    id: TEXT,
    workTree: TEXT,
    directory: TEXT,
    command: TEXT,
    source: { enum: ['recorded', 'observed'] },
    calls: TEXTS,
    state: { enum: ['running', 'finished', 'interrupted'] },
    startedAt: NUMBER,
    steps: listOf(STEP),
    overlapped: FLAG,
    sinks: TEXTS,
  },
  {
    agent: TEXT,
    session: TEXT,
    subagent: TEXT,
    endedAt: NUMBER,
    exit: NUMBER,
    signal: TEXT,
    before: TEXT,
    after: TEXT,
  },
);

export type ReceiptFields = Omit<Receipt, 'format' | 'id'>;

export function isReceipt(value: unknown): value is Receipt {
  if (problemsIn(value, RECEIPT).length > 0) return false;
  const { format, id } = value as Receipt;
  return format === RECEIPT_FORMAT && RECEIPT_ID.test(id);
}

/** Ids are random because a recorder in a sandbox cannot advance a counter in the store. */
export function newReceiptId(home: string): string {
  const letters = Array.from({ length: ID_LENGTH }, () => ID_LETTERS[Math.floor(Math.random() * ID_LETTERS.length)]);
  const id = `r-${letters.join('')}`;
  return existsSync(layout.receipt(home, id)) ? newReceiptId(home) : id;
}

/** The only way to a receipt, so that none holds a secret of its command line. */
export function makeReceipt(id: string, fields: ReceiptFields): Receipt {
  const steps = fields.steps.map((step) => ({
    ...step,
    runner: redactSecrets(step.runner),
    tasks: step.tasks.map(redactSecrets),
    filters: step.filters.map(redactSecrets),
  }));
  return { format: RECEIPT_FORMAT, id, ...fields, command: redactSecrets(fields.command), steps };
}

export function unsettled(steps: Step[]): SettledStep[] {
  return steps.map((step) => ({ ...step, outcome: 'unknown', failures: [] }));
}

/** Those of the absolute `paths` that lie in the work tree, relative to it. */
export function sinksWithin(workTree: string, paths: string[]): string[] {
  return paths.filter((path) => path.startsWith(`${workTree}/`)).map((path) => path.slice(workTree.length + 1));
}

export function hasTests(receipt: Receipt, outcome: SettledStep['outcome']): boolean {
  return receipt.steps.some((step) => step.outcome === outcome && step.categories.includes('test'));
}

function listOf(items: Schema): Schema {
  return { type: 'array', items };
}

function shape(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) };
}
