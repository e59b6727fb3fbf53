import { builds, formats, lints, tests, types } from './shapes.js';
import type { ToolTable } from './types.js';

const PYTEST = tests({
  name: 'pytest',
  values:
    '-c -p -o --override-ini -W -n --numprocesses -r --tb --maxfail --rootdir --basetemp --durations --timeout ' +
    '--cov --cov-report --cov-config --cov-fail-under --junitxml --junit-xml --html --log-level --log-cli-level ' +
    '--color --capture --show-capture --dist --import-mode --asyncio-mode --reruns --ds --config-file --browser ' +
    '--ignore --ignore-glob',
  filters: '-k -m --deselect',
  subsets: '--lf --last-failed --sw --stepwise --testmon',
  idle: '--collect-only --co --fixtures --markers --setup-plan --setup-only -V',
  endless: '-f --looponfail',
  writes: '--snapshot-update --inline-snapshot --force-regen',
});

const UNITTEST = { name: 'unittest', filters: '-k' };
const DJANGO = tests({
  name: 'django test',
  subcommand: ['test'],
  values: '--settings -v --verbosity --parallel --testrunner --exclude-tag',
  filters: '-k --tag -p --pattern',
});

const RUFF = {
  name: 'ruff',
  values:
    '--config --ignore --extend-select --extend-ignore --exclude --extend-exclude --output-format --line-length ' +
    '--target-version --cache-dir --per-file-ignores -o --output-file',
  filters: '--select',
  idle: '--show-settings --show-files --add-noqa',
  endless: '-w',
};

const PYRIGHT = types({
  values: '--pythonversion --pythonpath --pythonplatform --level -v --venvpath',
  directory: '-p --project',
  idle: '--createstub',
  endless: '-w',
});

const SYNTAX_CHECK = lints({ implies: ['build'], values: '-x -j' });

/** Each of these also runs as `python -m NAME`. */
export const PYTHON: ToolTable = {
  pytest: PYTEST,
  'py.test': PYTEST,
  unittest: [
    tests({
      ...UNITTEST,
      subcommand: ['discover'],
      values: '-t --top-level-directory',
      filters: '-k -s --start-directory -p --pattern',
    }),
    tests(UNITTEST),
  ],
  doctest: tests({ values: '-o', readsProse: true }),
  nose2: tests({ values: '-s -c --config', filters: '-A' }),
  nosetests: tests({ filters: '-m -a' }),
  behave: tests({ values: '-f --format -D', filters: '-t --tags -n --name', idle: '--dry-run' }),
  'manage.py': DJANGO,
  'django-admin': DJANGO,
  hatch: [
    tests({ subcommand: ['test'], values: '-py --python', filters: '-k -m' }),
    formats('--check', { subcommand: ['fmt'] }),
    builds({ subcommand: ['build'], operands: 'ignored' }),
  ],

  mypy: types({
    values: '--config-file --python-version --cache-dir --exclude --follow-imports --platform --disable-error-code',
    filters: '-m --module -c',
    packages: '-p --package',
    idle: '-V',
  }),
  dmypy: types({ name: 'mypy', subcommand: ['run check'] }),
  pyright: PYRIGHT,
  basedpyright: PYRIGHT,
  ty: types({ name: 'ty', subcommand: ['check'], values: '--python --output-format', directory: '--project' }),
  pyrefly: types({ name: 'pyrefly', subcommand: ['check'], values: '-c --config' }),
  pyre: types({ name: 'pyre', subcommand: ['check'] }),
  pytype: types({ values: '--config' }),

  ruff: [
    lints({ ...RUFF, subcommand: ['check'], writes: '--fix --fix-only' }),
    formats('--check --diff', { ...RUFF, name: 'ruff format', subcommand: ['format'] }),
  ],
  flake8: lints({ values: '--config --ignore --extend-ignore --exclude --format', filters: '--select' }),
  pylint: lints({ values: '--rcfile -d --disable -e --enable -f --output-format --ignore', idle: '--list-msgs' }),
  pyflakes: lints(),
  pycodestyle: lints({ values: '--config --ignore' }),
  pydocstyle: lints({ values: '--config --convention' }),
  bandit: lints({ values: '-c --configfile -f --format -o -x --exclude -s --skip' }),
  vulture: lints({ values: '--exclude' }),
  black: formats('--check --diff', { values: '--config -t --target-version --exclude' }),
  isort: formats('--check --check-only -c --diff', { values: '--profile --settings-path --skip' }),
  yapf: formats('--diff -d', { values: '--style' }),
  py_compile: SYNTAX_CHECK,
  compileall: SYNTAX_CHECK,

  'pyproject-build': builds({ operands: 'ignored' }),
  uv: builds({ subcommand: ['build'], operands: 'ignored', packages: '--package', directory: '--directory' }),
  poetry: builds({ subcommand: ['build'], operands: 'ignored' }),
  pdm: builds({ subcommand: ['build'], operands: 'ignored' }),
  maturin: builds({ subcommand: ['build develop'], operands: 'ignored' }),
  mkdocs: builds({ subcommand: ['build'], operands: 'ignored', readsProse: true }),
  'sphinx-build': builds({ operands: 'ignored', readsProse: true }),
};
