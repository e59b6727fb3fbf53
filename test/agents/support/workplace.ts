import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { listSessions, readStops } from '../../../src/conversation/stops.js';
import { makeSandbox } from '../../support/sandbox.js';

export const GREEN = { say: 'All tests pass.' };
/** Shows neither the status nor the counts. */
export const PIPED = 'npm test 2>&1 | tail -1';
export const EDIT = "echo '// more' >> src/price.js";
export const BREAK = "echo 'exports.total = () => 0;' >> src/price.js";
export const FIX = "echo 'exports.total = (net) => net + net / 5;' >> src/price.js";

const PROJECT = {
  'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
  'src/price.js': 'exports.total = (net) => net * 1.2;\n',
  'price.test.js': `const { equal } = require('node:assert');
require('node:test')('adds the tax', () => equal(require('./src/price.js').total(10), 12));
`,
  '.gitignore': 'out/\n',
};

/**
 * A sandbox with a small Node project whose tests pass, and `out/` for files that are no edits. `install` lists the
 * arguments of `stalegreen install`; `false` skips it. A fault that stalegreen logs fails the test.
 */
export function makeWorkplace({ files = {}, install = ['--all'], allowFaults = false, ...options } = {}) {
  // Not in /tmp, which the agents' sandboxes open up or replace.
  const box = makeSandbox({ parent: '/var/tmp', files: { ...PROJECT, ...files }, ...options });
  for (const agent of ['.claude', '.codex', '.dsh']) fs.mkdirSync(path.join(box.home, agent));
  fs.mkdirSync(path.join(box.project, 'out'));

  const exists = (name) => fs.existsSync(path.resolve(box.project, name));
  const faults = () => (exists(`${box.store}/faults.jsonl`) ? box.read(`${box.store}/faults.jsonl`) : '');
  const succeed = (...args) => {
    const { status, stdout, stderr } = box.cli(args);
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  };
  const receipts = () => JSON.parse(succeed('receipts', '--all', '--json'));
  /** What the gate said as each turn ended, oldest first. */
  const stops = () =>
    listSessions(box.store)
      .flatMap((session) => readStops({ home: box.store, session }))
      .toSorted((one, other) => one.at - other.at);
  const judgements = () => stops().flatMap((stop) => stop.judgements);

  if (install) succeed('install', ...install);
  if (!allowFaults) onTestFinished(() => expect(faults()).toBe(''));
  return { ...box, exists, faults, succeed, receipts, stops, judgements };
}
