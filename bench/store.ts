import { newReceiptId } from '../src/receipts/format.js';
import { allReceiptIds, readReceipts, saveRun } from '../src/receipts/store.js';
import { expectText, type Row, race } from './measure.js';
import { inWorld, type World } from './world.js';

const RUNS_PER_CONVERSATION = 20;

export function store(): Row[] {
  return inWorld(30, (few) =>
    inWorld(30, (many) => {
      fill(few, 100);
      fill(many, 100_000);
      const stop = (world: World) => (): void => expectText(world.stop('All tests pass.'), /^$/);
      const list = (world: World) => (): void => expectText(world.cli('receipts'), /make test/);
      const times = race(31, { stopFew: stop(few), stopMany: stop(many), listFew: list(few), listMany: list(many) });
      const unit = 'times that with 100';
      return [
        { what: 'Stop with 100,000 receipts', ratio: times.stopMany / times.stopFew, unit, goal: 1.2 },
        { what: '`receipts` with 100,000', ratio: times.listMany / times.listFew, unit, goal: 1.2 },
      ];
    }),
  );
}

/** All in the one work tree and on its present state, which is the worst case. */
function fill(world: World, count: number): void {
  const { home } = world;
  world.play('make test');
  for (const model of readReceipts(home, allReceiptIds(home))) {
    for (let index = 1; index < count; index += 1) {
      const session = `earlier-${Math.floor(index / RUNS_PER_CONVERSATION)}`;
      saveRun(home, { receipt: { ...model, id: newReceiptId(home), session }, snapshots: [] }, '');
    }
  }
}
