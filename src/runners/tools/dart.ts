import { compiles, formats, lints, tests } from './shapes.js';
import type { Tool, ToolTable } from './types.js';

const COMMANDS: Tool[] = [
  tests({
    subcommand: ['test'],
    values: '-r --reporter -p --platform -j --concurrency --timeout -d --device-id -x --exclude-tags --dart-define',
    filters: '-n --name -N --plain-name -t --tags',
    writes: '--update-goldens',
  }),
  lints({ subcommand: ['analyze'], implies: ['typecheck', 'build'] }),
  formats('--set-exit-if-changed', { subcommand: ['format'], values: '-o --output' }),
  compiles({ subcommand: ['build compile'], operands: 'ignored' }),
];

export const DART: ToolTable = { dart: COMMANDS, flutter: COMMANDS };
