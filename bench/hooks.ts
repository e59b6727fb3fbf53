import { rmSync, writeFileSync } from 'node:fs';
import { layout } from '../src/receipts/layout.js';
import { expectText, type Row, race, timeOf } from './measure.js';
import { inWorld, type World } from './world.js';

const CHECK = 'make test 2>&1 | tail -5';
const ROUNDS = 41;
const unit = 'Node starts';

export function hooks(): Row[] {
  return inWorld(30, (world) => {
    let edits = 0;
    const times = race(ROUNDS, {
      node: world.startNode,
      plain: () => world.shell('git status --short'),
      plainHooked: () => world.play('git status --short'),
      edit: () => world.hook('edit', { tool_name: 'Edit', tool_input: { file_path: 'src/0/0.js' } }),
      bare: () => world.shell(CHECK),
      recorded() {
        edits += 1;
        world.write('src/0/0.js', `export const value = ${edits};\n`);
        return timeOf(() => expectText(world.play(CHECK), /exit=0/));
      },
      before: () => timeStep(world, 'before'),
      stop: () => expectText(world.stop('I renamed the helper and moved it next to its only caller.'), /^$/),
      claim: () => expectText(world.stop('All tests pass.'), /^$/),
    });
    const { node } = times;
    return [
      { what: 'a shell call with no check, both hooks', ratio: (times.plainHooked - times.plain) / node, unit },
      { what: 'an edit', ratio: times.edit / node, unit },
      { what: 'the hook before a check', ratio: times.before / node, unit, goal: 1.3 },
      { what: 'a Stop with no claim', ratio: times.stop / node, unit, goal: 1.3 },
      { what: 'a Stop with a claim', ratio: times.claim / node, unit },
      { what: 'a recorded check, all hooks included', ratio: (times.recorded - times.bare) / node, unit, goal: 3 },
      ...sandboxed(world),
    ];
  });
}

/** With its own spool shut, the recorder does as in a sandbox, and the hook after it has to start Node. */
function sandboxed(world: World): Row[] {
  rmSync(layout.spool(world.home), { recursive: true });
  writeFileSync(layout.spool(world.home), '');
  const { node, bare, recorded, after } = race(ROUNDS, {
    node: world.startNode,
    bare: () => world.shell(CHECK),
    recorded: () => expectText(world.play(CHECK), /exit=0/),
    after: () => timeStep(world, 'after'),
  });
  return [
    { what: 'the hook after a sandboxed check', ratio: after / node, unit, goal: 1.3 },
    { what: 'a sandboxed check, all hooks included', ratio: (recorded - bare) / node, unit },
  ];
}

function timeStep(world: World, step: 'before' | 'after'): number {
  const { before, run, after } = world.call(CHECK);
  const times = { before: timeOf(before), run: timeOf(run), after: timeOf(after) };
  return times[step];
}
