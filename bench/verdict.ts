import { expectText, type Row, race } from './measure.js';
import { inWorld } from './world.js';

/** A stale claim in a large repository: a fingerprint, and the difference to the run's. */
export function verdict(): Row[] {
  return [10_000, 100_000].map((files) =>
    inWorld(files, (world) => {
      world.play('make test');
      world.write('src/0/0.js', 'export const value = "edited";\n');
      // Files that are as new as the index would make every `git status` read them again.
      world.shell('sleep 2; git status');
      const { node, status, stop } = race(15, {
        node: world.startNode,
        status: () => world.exec('git', ['status', '--porcelain']),
        stop: () => expectText(world.stop('All tests pass.'), /STALE/),
      });
      const what = `a verdict on ${files.toLocaleString('en')} files`;
      return {
        what,
        ratio: stop / (node + status),
        unit: 'times a Node start plus git status',
        goal: files === 100_000 ? 1.5 : undefined,
      };
    }),
  );
}
