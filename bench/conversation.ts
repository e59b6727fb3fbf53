import { writeFileSync } from 'node:fs';
import { expectText, type Row, race } from './measure.js';
import { inWorld, type World } from './world.js';

/** A round of work is seven calls that only look, four edits and two checks: about the mix of public transcripts. */
const LOOKS = ['ls src', 'git status -s', 'cat Makefile', 'grep -rl 7 src', 'git diff', 'git log -1', 'wc -l Makefile'];
const EDITS = 4;
const CHECKS = ['make test 2>&1 | tail -5', 'make test'];
const ROUNDS_OF_WORK = 6;

/** Node around each call, after each edit and at the stop, doing nothing but a `git status` per check and stop. */
const USUAL_HOOK = `require('fs').readFileSync(0);
if (process.argv[2]) require('child_process').execFileSync('git', ['status', '--porcelain']);`;

interface Layout {
  shell(command: string): unknown;
  edit(): unknown;
  stop(): unknown;
}

const LAYOUTS = {
  none: (world: World): Layout => ({ shell: (command) => world.shell(command), edit() {}, stop() {} }),
  usual(world: World): Layout {
    writeFileSync(`${world.root}/hook.cjs`, USUAL_HOOK);
    const hook = (argument = ''): string => world.exec('sh', ['-c', `node ../hook.cjs ${argument}`], '{}');
    return {
      shell: (command) => [hook(), world.shell(command), hook(CHECKS.includes(command) ? 'status' : '')],
      edit: hook,
      stop: () => hook('status'),
    };
  },
  ours: (world: World): Layout => ({
    shell: (command) => expectText(world.play(command), CHECKS.includes(command) ? /exit=0/ : /^$/),
    edit: () => world.hook('edit', { tool_name: 'Edit' }),
    stop: () => expectText(world.stop('All tests pass.'), /^$/),
  }),
};

/** Each in a new home and repository, so that nothing is warm. */
export function conversation(): Row[] {
  const timed = (layoutIn: (world: World) => Layout) => (): number =>
    inWorld(30, (world) => play(world, layoutIn(world)));
  const { none, usual, ours } = race(5, {
    none: timed(LAYOUTS.none),
    usual: timed(LAYOUTS.usual),
    ours: timed(LAYOUTS.ours),
  });
  const unit = "times the usual layout's cost";
  return [{ what: 'a whole conversation', ratio: (ours - none) / (usual - none), unit, goal: 1 / 2.5 }];
}

function play(world: World, { shell, edit, stop }: Layout): number {
  const started = performance.now();
  for (let round = 0; round < ROUNDS_OF_WORK; round += 1) {
    for (const command of LOOKS) shell(command);
    for (let index = 0; index < EDITS; index += 1) {
      world.write(`src/new-${round}-${index}.js`, 'export {};\n');
      edit();
    }
    for (const command of CHECKS) shell(command);
  }
  stop();
  return performance.now() - started;
}
