import { compiledTests, compiles, formats, lints, tests } from './shapes.js';
import type { Tool, ToolTable } from './types.js';

const COMPILER = compiles({
  values: '-o -I -L -D -x -include -isystem -framework -target',
  idle: '-E -M -MM -dumpversion -dumpmachine -print-* -v',
});

const BAZEL = { operands: 'packages', values: '-c --config --test_output -j --jobs' } as const;
const BAZEL_COMMANDS: Tool[] = [
  compiledTests({ ...BAZEL, subcommand: ['test coverage'], filters: '--test_filter' }),
  compiles({ ...BAZEL, subcommand: ['build'] }),
];

const NINJA = { values: '-C -f -j -k -l', idle: '-t -n clean install' };
const HASKELL: Tool[] = [
  compiledTests({
    subcommand: ['test'],
    operands: 'packages',
    filters: '--test-options --ta',
    endless: '--file-watch',
  }),
  compiles({ subcommand: ['build'], operands: 'packages', endless: '--file-watch' }),
];

/** C and C++, their build systems, and the smaller compiled languages. */
export const NATIVE: ToolTable = {
  ctest: tests({
    values: '--test-dir -C --build-config -j --parallel --preset --timeout --output-junit --repeat -E -LE',
    filters: '-R --tests-regex -L --label-regex -I',
    subsets: '--rerun-failed',
    idle: '-N --show-only',
  }),
  cmake: [
    tests({ name: 'ctest', requires: '--build', goals: 'test check', values: '--build --config -j' }),
    compiles({ requires: '--build', values: '--build', unless: 'clean', packages: '-t --target', operands: 'ignored' }),
  ],
  ninja: [compiledTests({ ...NINJA, goals: 'test check check-*' }), compiles({ ...NINJA, operands: 'packages' })],
  meson: [
    compiledTests({ subcommand: ['test'], values: '-C -t', filters: '--suite', idle: '--list' }),
    compiles({ subcommand: ['compile'], values: '-C -j', operands: 'packages' }),
  ],
  bazel: BAZEL_COMMANDS,
  bazelisk: BAZEL_COMMANDS,
  buck2: BAZEL_COMMANDS,
  cc: COMPILER,
  gcc: COMPILER,
  'g++': COMPILER,
  clang: COMPILER,
  'clang++': COMPILER,
  'clang-tidy': lints({
    values: '-p --checks --config-file',
    idle: '--list-checks --dump-config',
    writes: '--fix -fix',
  }),
  'clang-format': formats('--dry-run -n', { values: '--style' }),
  cppcheck: lints({ values: '-I -j -i' }),
  cpplint: lints(),
  zig: [
    compiledTests({ subcommand: ['build', 'test'], filters: '-Dtest-filter', values: '--summary' }),
    compiledTests({ subcommand: ['test'], filters: '--test-filter' }),
    compiles({ subcommand: ['build'], operands: 'ignored', idle: 'run' }),
    formats('--check', { subcommand: ['fmt'] }),
  ],
  cabal: HASKELL,
  stack: HASKELL,
  crystal: [compiledTests({ subcommand: ['spec'], filters: '-e --example' }), compiles({ subcommand: ['build'] })],
  nimble: [compiledTests({ subcommand: ['test'] }), compiles({ subcommand: ['build'] })],
  hlint: lints(),
  dune: [
    compiledTests({ subcommand: ['test runtest'], endless: '-w' }),
    compiles({ subcommand: ['build'], endless: '-w' }),
  ],
  forge: [
    compiledTests({
      subcommand: ['test'],
      filters: '--match-test --mt --match-contract --mc --match-path',
      operands: 'ignored',
    }),
    compiles({ subcommand: ['build'], operands: 'ignored' }),
  ],
};
