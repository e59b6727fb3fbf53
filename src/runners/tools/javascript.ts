import { builds, compiledTests, compiles, formats, lints, tests, types } from './shapes.js';
import type { ToolTable } from './types.js';

const JEST = {
  values:
    '-c --config -w --maxWorkers --reporters --rootDir --env --testEnvironment --testTimeout --outputFile ' +
    '--coverageDirectory --coverageReporters --collectCoverageFrom --coverageProvider --cacheDirectory --seed ' +
    '--workerIdleMemoryLimit --setupFilesAfterEnv --testPathIgnorePatterns',
  filters: '-t --testNamePattern --testPathPattern --testPathPatterns --testMatch --shard --changedSince',
  subsets: '-o --onlyChanged -f --onlyFailures --lastCommit',
  packages: '--selectProjects --projects',
  idle: '--listTests --showConfig --clearCache --init -v',
  writes: '-u --updateSnapshot',
};

const VITEST = {
  name: 'vitest',
  values:
    '-c --config --reporter --outputFile --environment --pool --mode --maxWorkers --minWorkers --testTimeout ' +
    '--hookTimeout --retry --bail --exclude --workspace --configLoader --browser.name --coverage.provider ' +
    '--coverage.reporter --coverage.include --coverage.exclude --coverage.reportsDirectory',
  filters: '-t --testNamePattern --shard --dir',
  subsets: '--changed',
  packages: '--project',
  directory: '-r --root',
  endless: '-w --ui',
  writes: '-u --update',
};

const TSC = {
  values:
    '-t --target -m --module --moduleResolution --lib --jsx --outDir --outFile --rootDir --types --typeRoots ' +
    '--baseUrl --declarationDir --tsBuildInfoFile',
  directory: '-p --project',
  idle: '-v --init --showConfig --listFilesOnly --clean --dry --all',
  endless: '-w',
};
const TYPESCRIPT = [
  types({ ...TSC, requires: '--noEmit', implies: ['build'] }),
  types({ ...TSC, implies: ['build'], writes: true }),
];

const NODE_VALUES = '-r --require --import --loader --experimental-loader --env-file -C --conditions';
const NODE_TEST = tests({
  name: 'node --test',
  requires: '--test',
  values: `${NODE_VALUES} --test-reporter --test-reporter-destination --test-concurrency --test-timeout`,
  filters: '--test-name-pattern --test-skip-pattern --test-shard',
  subsets: '--test-only',
  writes: '--test-update-snapshots',
});

const BIOME = {
  name: 'biome',
  values: '--config-path --max-diagnostics --diagnostic-level --reporter --log-level --colors --skip --since',
  filters: '--only',
  subsets: '--changed --staged',
  writes: '--write --fix --apply --apply-unsafe',
};

const BUNDLER = { operands: 'ignored', endless: '-w', values: '-c --config --mode' } as const;
const BUILD_COMMAND = builds({ ...BUNDLER, subcommand: ['build'] });
const SITE_BUILD = builds({ ...BUILD_COMMAND, directory: '--root', readsProse: true });
const DENO_VALUES = '-c --config --import-map --reporter --junit-path --ext';
const ANGULAR = { operands: 'packages', values: '-c --configuration --browsers --reporters' } as const;

export const JAVASCRIPT: ToolTable = {
  vitest: [
    tests({ ...VITEST, subcommand: ['run related'] }),
    types({ ...VITEST, subcommand: ['typecheck'] }),
    tests({ ...VITEST, idle: 'list init bench -v', endless: `${VITEST.endless} watch dev` }),
  ],
  jest: tests(JEST),
  mocha: tests({
    values: '-r --require -R --reporter -O --reporter-option -t --timeout -u --ui --config --extension --file --ignore',
    filters: '-g --grep -f --fgrep --spec',
    idle: 'init --dry-run --list-reporters -V',
    endless: '-w',
  }),
  ava: tests({ values: '-T --timeout -c --config', filters: '-m --match', endless: '-w', writes: '-u' }),
  tap: tests({ values: '-R --reporter -t --timeout', filters: '-g --grep', idle: 'list report config plugin' }),
  tape: tests({ values: '-r --require' }),
  uvu: tests({ values: '-r --require -i --ignore' }),
  jasmine: tests({ values: '--config --reporter', filters: '--filter', idle: 'init examples' }),
  qunit: tests({ values: '--require --reporter', filters: '-f --filter -m --module', endless: '-w' }),
  karma: tests({ subcommand: ['start'], operands: 'ignored' }),
  'web-test-runner': tests({ values: '--config', filters: '--files --group' }),
  'cucumber-js': tests({ values: '-r --require -f --format -p --profile', filters: '-t --tags -n --name' }),
  playwright: tests({
    name: 'playwright',
    subcommand: ['test'],
    suite: 'e2e',
    values: '-c --config --reporter -j --workers --retries --timeout --trace --output --browser --repeat-each',
    filters: '-g --grep --grep-invert --shard',
    subsets: '--last-failed --only-changed',
    packages: '--project',
    idle: '--list',
    endless: '--ui --debug',
    writes: '-u --update-snapshots',
  }),
  cypress: tests({ name: 'cypress', subcommand: ['run'], suite: 'e2e', filters: '-s --spec', operands: 'ignored' }),
  wdio: tests({ name: 'wdio', subcommand: ['run'], suite: 'e2e', filters: '--spec --suite', operands: 'ignored' }),
  detox: tests({ name: 'detox', subcommand: ['test'], suite: 'e2e', values: '-c --configuration' }),
  node: [NODE_TEST, lints({ name: 'node --check', requires: '--check -c', values: NODE_VALUES })],
  tsx: NODE_TEST,
  bun: [
    tests({
      subcommand: ['test'],
      values: '--timeout --preload --rerun-each --reporter --reporter-outfile --coverage-reporter --env-file',
      filters: '-t --test-name-pattern',
      subsets: '--only',
      directory: '--cwd',
      writes: '-u --update-snapshots',
    }),
    BUILD_COMMAND,
  ],
  deno: [
    tests({ subcommand: ['test'], values: DENO_VALUES, filters: '--filter', implies: ['typecheck'], idle: '--no-run' }),
    types({ subcommand: ['check'], values: DENO_VALUES, implies: ['build'] }),
    lints({ subcommand: ['lint'], values: DENO_VALUES, writes: '--fix', idle: '--rules' }),
    formats('--check', { subcommand: ['fmt'], values: DENO_VALUES, readsProse: true }),
    compiles({ subcommand: ['compile'], operands: 'ignored' }),
  ],

  tsc: TYPESCRIPT,
  tsgo: TYPESCRIPT,
  'vue-tsc': TYPESCRIPT,
  'svelte-check': types({ operands: 'ignored' }),
  tsd: types(),
  flow: types({ subcommand: ['check status'], operands: 'ignored' }),

  eslint: lints({
    values:
      '-c --config --ext -f --format -o --output-file --max-warnings --ignore-path --ignore-pattern --rule ' +
      '--cache-location --cache-strategy --parser --parser-options --plugin --env --global --concurrency --flag',
    idle: '-v --init --print-config --env-info --inspect-config',
    writes: '--fix',
  }),
  biome: [
    lints({ ...BIOME, subcommand: ['check lint ci'] }),
    lints({ ...BIOME, name: 'biome format', subcommand: ['format'], unless: '--write --fix', formatter: true }),
  ],
  oxlint: lints({ values: '-c --config -D --deny -A --allow -W --warn -f --format --tsconfig', writes: '--fix' }),
  oxfmt: formats('--check --list-different', { values: '-c --config', readsProse: true }),
  prettier: formats('--check -c --list-different -l', {
    values: '--config --ignore-path --plugin --parser --log-level --cache-location',
    unless: '--write -w',
    readsProse: true,
  }),
  dprint: lints({ name: 'dprint', subcommand: ['check'], values: '-c --config', formatter: true, readsProse: true }),
  ultracite: lints({ subcommand: ['check lint'], formatter: true }),
  standard: lints({ writes: '--fix' }),
  xo: lints({ writes: '--fix' }),
  tslint: lints({ values: '-c --config -p --project -t --format', writes: '--fix' }),
  jshint: lints({ values: '--config --reporter' }),
  stylelint: lints({ values: '-c --config -f --formatter --ignore-path --custom-syntax', writes: '--fix' }),
  knip: lints({ operands: 'ignored', packages: '-W --workspace', writes: '--fix' }),
  publint: lints({ operands: 'ignored' }),

  vite: BUILD_COMMAND,
  rspack: BUILD_COMMAND,
  rsbuild: BUILD_COMMAND,
  parcel: BUILD_COMMAND,
  remix: builds({ ...BUNDLER, subcommand: ['build vite:build'] }),
  'react-router': BUILD_COMMAND,
  nest: compiles(BUILD_COMMAND),
  webpack: builds({ ...BUNDLER, idle: 'init info version -v', endless: '-w serve server watch' }),
  rollup: builds({ operands: 'ignored', endless: '-w', idle: '-v' }),
  rolldown: builds({ operands: 'ignored', endless: '-w' }),
  esbuild: builds({ ...BUNDLER, endless: '--serve --servedir' }),
  tsup: builds(BUNDLER),
  tsdown: builds(BUNDLER),
  unbuild: builds(BUNDLER),
  next: [compiles(BUILD_COMMAND), lints({ subcommand: ['lint'], filters: '--file --dir', writes: '--fix' })],
  nuxt: [BUILD_COMMAND, types({ subcommand: ['typecheck'] })],
  nuxi: [BUILD_COMMAND, types({ subcommand: ['typecheck'] })],
  astro: [SITE_BUILD, types({ subcommand: ['check'], directory: '--root', operands: 'ignored' })],
  gatsby: SITE_BUILD,
  docusaurus: SITE_BUILD,
  vitepress: SITE_BUILD,
  storybook: BUILD_COMMAND,
  tauri: compiles(BUILD_COMMAND),
  'electron-vite': BUILD_COMMAND,
  expo: [lints({ subcommand: ['lint'], writes: '--fix' }), builds({ subcommand: ['export'], operands: 'ignored' })],
  hardhat: [
    compiledTests({ subcommand: ['test'], values: '--network', filters: '--grep' }),
    compiles({ subcommand: ['compile'] }),
  ],
  'vue-cli-service': [
    tests({ ...JEST, subcommand: ['test:unit'] }),
    lints({ subcommand: ['lint'], writes: true }),
    BUILD_COMMAND,
  ],
  vp: [
    tests({ ...VITEST, subcommand: ['test', 'run'] }),
    tests({ ...VITEST, subcommand: ['test'] }),
    lints({ subcommand: ['lint check'], writes: '--fix' }),
    BUILD_COMMAND,
  ],
  // It passes most commands through, but has its own name for the project's linter.
  rtk: lints({ subcommand: ['lint'], operands: 'ignored', writes: '--fix' }),
  'react-scripts': [tests({ ...JEST, subcommand: ['test'] }), BUILD_COMMAND],
  craco: [tests({ ...JEST, subcommand: ['test'] }), BUILD_COMMAND],
  'react-app-rewired': [tests({ ...JEST, subcommand: ['test'] }), BUILD_COMMAND],
  ember: [
    tests({ subcommand: ['test exam'], filters: '-f --filter -m --module', endless: '-s --server' }),
    BUILD_COMMAND,
  ],
  eleventy: builds({ operands: 'ignored', endless: '--serve', readsProse: true }),
  depcruise: lints({ operands: 'ignored', idle: '--init' }),
  ng: [
    tests({ ...ANGULAR, subcommand: ['test'], filters: '--include' }),
    tests({ ...ANGULAR, subcommand: ['e2e'], suite: 'e2e' }),
    lints({ ...ANGULAR, subcommand: ['lint'], writes: '--fix' }),
    compiles({ ...ANGULAR, subcommand: ['build'] }),
  ],
};
