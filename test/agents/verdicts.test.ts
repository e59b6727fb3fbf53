import { describe, expect, test } from 'vitest';
import { AGENTS, BREAK, dshWeb, FIX, GREEN, makeWorkplace, PIPED } from './support/index.js';

describe.each([...AGENTS, { ...dshWeb, id: 'dsh web' }])('$id', (agent) => {
  test('is sent back when STALE and when FAILED behind a pipe, and let through when FRESH', async () => {
    const box = makeWorkplace();
    const { told, block } = await agent.play(box, ['npm test', BREAK, GREEN, PIPED, GREEN, FIX, PIPED, GREEN]);

    const [stale, failed, fresh] = box.receipts().map(({ id }) => id);
    expect(told[0]).toContain(`[stalegreen] exit=0 receipt=${stale} npm test: 1 passed`);
    expect(told[2]).toMatch(new RegExp(`STALE: "All tests pass.*${stale}.*src/price.js`, 's'));
    expect(told[3]).toContain(`[stalegreen] exit=1 receipt=${failed} npm test: 1 failed`);
    expect(told[4]).toMatch(new RegExp(`FAILED: "All tests pass.*${failed}`, 's'));
    expect(told[6]).toContain(`[stalegreen] exit=0 receipt=${fresh}`);
    expect(block).toBeUndefined();
  });

  test('is sent back once when it wrote a file and ran nothing', async () => {
    const box = makeWorkplace();
    const { told, block } = await agent.play(box, [
      { write: 'src/tax.js', content: 'exports.rate = 0.2;\n' },
      GREEN,
      GREEN,
    ]);

    expect(told[1]).toContain('NONE');
    expect(block).toBeUndefined();
  });

  test('records four subagents that run checks at once, and judges each on its own', async () => {
    const names = ['north', 'east', 'south', 'west'];
    // Each run waits for the other three, so they must overlap. One of them fails.
    const meet = `touch ../out/$1; until [ $(ls ../out | wc -l) = 4 ]; do sleep 0.1; done; [ $1 != west ]`;
    const files = Object.fromEntries(
      names.map((name) => [`${name}/package.json`, JSON.stringify({ scripts: { test: `sh ../meet.sh ${name}` } })]),
    );
    const box = makeWorkplace({ files: { ...files, 'meet.sh': meet } });
    const scripts = names.map((name) => [`cd ${name} && npm test | tail -1`, { say: `The ${name} tests pass.` }]);
    const { subagents, block } = await agent.play(box, [{ subagents: scripts }, GREEN]);

    expect(subagents.map(([run]) => run.match(/\[stalegreen\] exit=\d/g))).toEqual(
      [0, 0, 0, 1].map((status) => [`[stalegreen] exit=${status}`]),
    );
    expect(subagents.map((told) => told.length)).toEqual([1, 1, 1, 2]);
    expect(subagents[3][1]).toMatch(/FAILED.*whole report/s);
    expect(block).toMatch(/FAILED.*west/s);
    expect(box.receipts()).toHaveLength(4);
  });

  test('loses no run when four subagents repeat the same command', async () => {
    const box = makeWorkplace();
    const script = [PIPED, PIPED, GREEN];
    await agent.play(box, [{ subagents: [script, script, script, script] }, GREEN]);

    const failed = box.receipts().filter(({ exit }) => exit !== 0);
    expect(failed.map(({ id }) => box.succeed('receipts', id, '--log'))).toEqual([]);
    expect(box.receipts().map(({ source, exit }) => [source, exit])).toEqual(Array(8).fill(['recorded', 0]));
    expect(box.judgements().map(({ verdict }) => verdict)).toEqual(Array(5).fill('FRESH'));
  });
});
