import { statSync } from 'node:fs';
import { DEFAULT_CONFIG } from '../src/config/defaults.js';
import { layout } from '../src/receipts/layout.js';
import { expectText, type Row, race } from './measure.js';
import { inWorld } from './world.js';

const GIGABYTE = 1e9;

export function output(): Row[] {
  return inWorld(1, (world) => {
    const flood = `yes 'ok 1 - a test with a name of the usual length' | head -c ${GIGABYTE}`;
    // GNU time is not everywhere, so the runner reports the size of its parent, the recorder.
    world.write('bin/pytest', `#!/bin/sh\n${flood}\nps -o rss= -p $PPID > ../rss\n`);
    world.shell('chmod +x bin/pytest');
    let note = '';
    const { tee, recorded } = race(3, {
      tee: () => world.shell('bin/pytest | tee ../copy | tail -c 10; rm ../copy'),
      recorded() {
        note = world.play('bin/pytest | tail -c 10');
        expectText(note, /exit=0/);
      },
    });
    const logBytes = statSync(layout.log(world.home, /receipt=(\S+)/.exec(note)?.[1] ?? '')).size;
    return [
      { what: '1 GB of output', ratio: recorded / tee, unit: 'times tee', goal: 1.5 },
      {
        what: "the recorder's memory meanwhile",
        ratio: Number(world.shell('cat ../rss')) / 1000,
        unit: 'MB',
        goal: 100,
      },
      { what: 'its log', ratio: logBytes / DEFAULT_CONFIG.maxLogBytes, unit: 'times maxLogBytes', goal: 1 },
    ];
  });
}
