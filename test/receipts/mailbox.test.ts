import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { makeReceipt } from '../../src/receipts/format.js';
import { layout } from '../../src/receipts/layout.js';
import { Mailbox, post } from '../../src/receipts/mailbox.js';
import { readReceipt } from '../../src/receipts/store.js';
import { makeSandbox } from '../support/sandbox.js';

const LOG = Buffer.from([0, 255, 10, 65]);

function makeRun(id, fields = {}) {
  const place = { workTree: '/project', directory: '/project', command: 'pytest', source: 'recorded' };
  const ending = { state: 'finished', startedAt: 1, exit: 1, overlapped: false };
  return {
    receipt: makeReceipt(id, { ...place, ...ending, calls: [], steps: [], sinks: [], ...fields }),
    snapshots: [],
  };
}

function openMailbox(homeName = 'home') {
  const { store } = makeSandbox({ git: false, parent: '/tmp', homeName });
  const mailbox = new Mailbox();
  onTestFinished(() => mailbox.close());
  return { store, mailbox, path: mailbox.open(store) };
}

test('runs posted at once are in the store, with their logs, when the posts return', async () => {
  const { store, path } = openMailbox();
  const ids = ['r-aaaaaa', 'r-bbbbbb', 'r-cccccc'];
  const log = Buffer.alloc(2_000_000, LOG);
  await Promise.all(ids.map((id) => post(path, makeRun(id), log)));

  expect(ids.map((id) => readReceipt(store, id).exit)).toEqual([1, 1, 1]);
  expect(ids.every((id) => fs.readFileSync(layout.log(store, id)).equals(log))).toBe(true);
});

test('a stored run is not replaced', async () => {
  const { store, path } = openMailbox();
  await post(path, makeRun('r-aaaaaa'), LOG);
  await post(path, makeRun('r-aaaaaa', { exit: 0 }), LOG);
  expect(readReceipt(store, 'r-aaaaaa').exit).toBe(1);
});

test.each([
  ['no run', {}],
  ['an unfinished run', makeRun('r-aaaaaa', { state: 'running' })],
  ['a run whose id is a path', makeRun('../escaped')],
])('%s is dropped and logged', async (_, run) => {
  const { store, path } = openMailbox();
  await post(path, run, LOG);
  expect(fs.readdirSync(store).sort()).toEqual(['faults.jsonl', 'scratch']);
});

test('a post to a pruned mailbox returns, and the mailbox opens again', async () => {
  const { store, mailbox, path } = openMailbox();
  expect(mailbox.open(store)).toBe(path);
  fs.rmSync(layout.scratch(store), { recursive: true });
  await post(path, makeRun('r-aaaaaa'), LOG);
  await post(mailbox.open(store), makeRun('r-bbbbbb'), LOG);
  expect(fs.readdirSync(layout.receipts(store)).sort()).toEqual(['r-bbbbbb.json', 'r-bbbbbb.log']);
});

test('a home too long for a socket has none', () => {
  expect(openMailbox('h'.repeat(100)).path).toBeUndefined();
});
