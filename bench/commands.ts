import { type Row, race } from './measure.js';
import { inWorld } from './world.js';

const COMMANDS = [
  'status --line',
  'status',
  'receipts',
  'check',
  'run -- make test',
  'explain make',
  'install --claude',
  '--help',
];

export function commands(): Row[] {
  return inWorld(30, (world) => {
    world.play('make test');
    const actions = COMMANDS.map((command) => [command, () => world.cli(...command.split(' '))] as const);
    const { node, ...times } = race<string>(15, { node: world.startNode, ...Object.fromEntries(actions) });
    return Object.entries(times).map(([command, time]) => ({
      what: `stalegreen ${command}`,
      ratio: time / (node ?? Number.NaN),
      unit: 'Node starts',
    }));
  });
}
