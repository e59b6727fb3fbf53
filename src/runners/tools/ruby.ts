import { builds, lints, tests, types } from './shapes.js';
import type { ToolTable } from './types.js';

const RUBOCOP = lints({
  values: '-c --config -f --format -o --out -r --require --except --fail-level',
  filters: '--only',
  idle: '-V -v --show-cops -L --list-target-files --auto-gen-config --init',
  writes: '-a -A -x --autocorrect --autocorrect-all --auto-correct --fix',
});

const RAILS_SUITES = ['system', 'integration', 'models', 'controllers', 'jobs', 'mailers'];

export const RUBY: ToolTable = {
  rspec: tests({
    values: '-f --format -o --out -r --require -I --order --seed',
    filters: '-e --example -E --example-matches -t --tag -P --pattern',
    subsets: '--only-failures -n --next-failure',
    idle: '-v --init --dry-run',
  }),
  parallel_rspec: tests({ name: 'rspec', values: '-n -o' }),
  rails: [
    tests({ subcommand: ['test t test:all'], values: '-e --environment -s --seed', filters: '-n --name' }),
    tests({ subcommand: ['spec parallel:spec parallel:test'] }),
    ...RAILS_SUITES.map((suite) => tests({ subcommand: [`test:${suite}`], suite })),
    builds({ subcommand: ['assets:precompile tailwindcss:build css:build javascript:build'] }),
  ],
  cucumber: tests({ values: '-f --format -p --profile -r', filters: '-t --tags -n --name', idle: '--dry-run --init' }),
  ruby: lints({ name: 'ruby -c', requires: '-c -wc -cw' }),
  rubocop: RUBOCOP,
  standardrb: RUBOCOP,
  brakeman: lints({ operands: 'ignored' }),
  erb_lint: lints({ values: '--config --format', writes: '-a --autocorrect' }),
  'haml-lint': lints({ values: '-c --config' }),
  gem: builds({ subcommand: ['build'], operands: 'ignored' }),
  reek: lints({ values: '-c --config' }),
  srb: types({ name: 'sorbet', subcommand: ['tc typecheck'] }),
  steep: types({ name: 'steep', subcommand: ['check'] }),
  jekyll: builds({ subcommand: ['build b'], operands: 'ignored', endless: '-w', readsProse: true }),
};
