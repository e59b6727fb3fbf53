import { rmSync, writeFileSync } from 'node:fs';
import { layout } from '../src/receipts/layout.js';
import { expectText, type Row, race, timeOf } from './measure.js';
import { inWorld, type World } from './world.js';

const CHECK = 'make test 2>&1 | tail -5';
const ROUNDS = 41;
const unit = 'Node starts';

let uniqueNumber = 0;

export function hooks(): Row[] {
  return inWorld(30, (world) => {
    const times = race(ROUNDS, {
      node: world.startNode,
      plain: () => world.shell('git status --short'),
      plainHooked: () => world.play('git status --short'),
      edit: () => world.hook('edit', { tool_name: 'Edit', tool_input: { file_path: 'src/0/0.js' } }),
      bare: () => world.shell(CHECK),
      first: () => timeAfterEdit(world, newCheck()),
      again: () => timeAfterEdit(world, CHECK),
      before: () => timeStep(world, 'before'),
      stop: () => expectText(world.stop('I renamed the helper and moved it next to its only caller.'), /^$/),
      claim: () => expectText(world.stop('All tests pass.'), /^$/),
    });
    const { node } = times;
    return [
      { what: 'a shell call with no check, both hooks', ratio: (times.plainHooked - times.plain) / node, unit },
      { what: 'an edit', ratio: times.edit / node, unit },
      { what: 'the hook before a new check', ratio: times.before / node, unit, goal: 1.3 },
      { what: 'a Stop with no claim', ratio: times.stop / node, unit, goal: 1.3 },
      { what: 'a Stop with a claim', ratio: times.claim / node, unit, goal: 1.3 },
      { what: 'a new check, all hooks included', ratio: (times.first - times.bare) / node, unit, goal: 3 },
      { what: 'a check run again, all hooks included', ratio: (times.again - times.bare) / node, unit, goal: 3 },
      ...sandboxed(world),
    ];
  });
}

/** With its own spool shut, the recorder does as in a sandbox, and the hook after it has to start Node. */
function sandboxed(world: World): Row[] {
  rmSync(layout.spool(world.home), { recursive: true });
  writeFileSync(layout.spool(world.home), '');
  const { node, bare, first, after } = race(ROUNDS, {
    node: world.startNode,
    bare: () => world.shell(CHECK),
    first: () => timeAfterEdit(world, newCheck()),
    after: () => timeStep(world, 'after'),
  });
  return [
    { what: 'the hook after a sandboxed check', ratio: after / node, unit, goal: 1.3 },
    { what: 'a new sandboxed check, all hooks included', ratio: (first - bare) / node, unit },
  ];
}

/** A command that the conversation has not seen. */
function newCheck(): string {
  return `${CHECK}${++uniqueNumber}`;
}

function timeAfterEdit(world: World, check: string): number {
  world.write('src/0/0.js', `export const value = ${++uniqueNumber};\n`);
  return timeOf(() => expectText(world.play(check), /exit=0/));
}

function timeStep(world: World, step: 'before' | 'after'): number {
  const { before, run, after } = world.call(newCheck());
  const times = { before: timeOf(before), run: timeOf(run), after: timeOf(after) };
  return times[step];
}
