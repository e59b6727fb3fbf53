import { compiledTests, compiles, formats, lints, tests, types } from './shapes.js';
import type { ToolTable } from './types.js';

/** Elixir, and the other languages of the Erlang machine. */
export const ELIXIR: ToolTable = {
  mix: [
    tests({
      subcommand: ['test coveralls'],
      implies: ['build'],
      values: '--seed --max-failures --max-cases --timeout --include --exclude --formatter',
      filters: '--only',
      subsets: '--failed --stale',
    }),
    compiles({ subcommand: ['compile'], operands: 'ignored' }),
    lints({ subcommand: ['credo'], values: '--format -C --config-name', idle: 'explain gen.config' }),
    types({ subcommand: ['dialyzer'], operands: 'ignored', idle: '--plt' }),
    formats('--check-formatted', { subcommand: ['format'] }),
  ],
  rebar3: [
    tests({ subcommand: ['eunit ct'], implies: ['build'], filters: '--suite --module --case' }),
    compiles({ subcommand: ['compile'] }),
    types({ subcommand: ['dialyzer'] }),
  ],
  gleam: [
    compiledTests({ subcommand: ['test'], values: '-t --target' }),
    compiles({ subcommand: ['build'], operands: 'ignored' }),
    types({ subcommand: ['check'], operands: 'ignored', implies: ['build'] }),
    formats('--check', { subcommand: ['format'] }),
  ],
};
