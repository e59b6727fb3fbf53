import { formats, lints, tests, types } from './shapes.js';
import type { ToolTable } from './types.js';

const PHPUNIT = {
  values: '-c --configuration --bootstrap -d --log-junit --coverage-html --coverage-clover --exclude-group --processes',
  filters: '--filter --group',
  packages: '--testsuite',
  subsets: '--dirty',
  idle: '--list-tests --list-suites --list-groups --generate-configuration --migrate-configuration --init',
};

export const PHP: ToolTable = {
  phpunit: tests(PHPUNIT),
  paratest: tests(PHPUNIT),
  pest: tests({ ...PHPUNIT, writes: '--update-snapshots' }),
  'simple-phpunit': tests({ ...PHPUNIT, name: 'phpunit' }),
  artisan: [tests({ ...PHPUNIT, subcommand: ['test'] }), tests({ ...PHPUNIT, subcommand: ['dusk'], suite: 'e2e' })],
  behat: tests({ values: '-c --config -f --format -p --profile', filters: '--tags --name', idle: '--init --dry-run' }),
  codecept: tests({ subcommand: ['run'], values: '-c --config --env', filters: '-g --group' }),
  phpstan: types({
    name: 'phpstan',
    subcommand: ['analyse analyze'],
    implies: ['lint'],
    values: '-c --configuration -l --level --memory-limit --error-format',
  }),
  psalm: types({ implies: ['lint'], values: '-c --config', idle: '--init', writes: '--alter' }),
  php: lints({ name: 'php -l', requires: '-l', values: '-d' }),
  phpcs: lints({ idle: '-i -e' }),
  'parallel-lint': lints({ values: '--exclude -e -j' }),
  deptrac: lints({ operands: 'ignored', idle: 'init debug:*' }),
  ecs: lints({ operands: 'ignored', idle: 'list-checkers', writes: '--fix' }),
  rector: formats('--dry-run -n', { operands: 'ignored' }),
  phpmd: lints({ operands: 'ignored' }),
  pint: formats('--test', { values: '--config --preset', subsets: '--dirty' }),
  'php-cs-fixer': [lints({ subcommand: ['check'] }), formats('--dry-run', { subcommand: ['fix'], values: '--config' })],
};
