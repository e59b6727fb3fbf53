import { compiledTests, compiles, formats, lints, types } from './shapes.js';
import type { Tool, ToolTable } from './types.js';

const CARGO = {
  values:
    '-F --features --target --target-dir --profile -j --jobs --color --message-format --config -Z --exclude ' +
    '-D -W -A --deny --warn --allow',
  filters: '--test --bin --example --bench',
  packages: '-p --package',
  directory: '--manifest-path -C',
};

const CARGO_TEST = {
  ...CARGO,
  values: `${CARGO.values} --test-threads --format --retries -P --status-level --failure-output --run-ignored`,
  filters: `${CARGO.filters} --skip -E --filterset --filter-expr --partition`,
  subsets: '--doc --ignored',
  idle: '--list',
};

const CARGO_COMMANDS: Tool[] = [
  compiles({ ...CARGO_TEST, subcommand: ['test t'], requires: '--no-run' }),
  compiledTests({
    ...CARGO_TEST,
    subcommand: ['test t'],
    requires: '--lib --bins',
    unless: '--test --tests --all-targets',
    suite: 'unit',
  }),
  compiledTests({ ...CARGO_TEST, subcommand: ['test t'] }),
  compiledTests({ ...CARGO_TEST, subcommand: ['nextest', 'run r'], name: 'cargo nextest' }),
  compiledTests({ ...CARGO_TEST, subcommand: ['insta', 'test'], writes: true }),
  compiledTests({ ...CARGO_TEST, subcommand: ['miri', 'test'] }),
  compiledTests({ ...CARGO, subcommand: ['llvm-cov tarpaulin'], operands: 'ignored', idle: 'report clean show-env' }),
  types({ ...CARGO, subcommand: ['check c'], implies: ['build'] }),
  lints({ ...CARGO, subcommand: ['clippy'], implies: ['build', 'typecheck'], writes: '--fix', idle: '--explain' }),
  formats('--check', { ...CARGO, subcommand: ['fmt'] }),
  compiles({ ...CARGO, subcommand: ['build b zigbuild'] }),
];

export const RUST: ToolTable = {
  cargo: CARGO_COMMANDS,
  cross: CARGO_COMMANDS,
  'cargo-nextest': [
    compiledTests({ ...CARGO_TEST, subcommand: ['nextest', 'run'], name: 'cargo nextest' }),
    compiledTests({ ...CARGO_TEST, subcommand: ['run'], name: 'cargo nextest' }),
  ],
  rustfmt: formats('--check', { values: '--edition --config --config-path' }),
  'wasm-pack': [
    compiledTests({ subcommand: ['test'], operands: 'ignored' }),
    compiles({ subcommand: ['build'], operands: 'ignored' }),
  ],
};
