import { describe, expect, it } from 'vitest';
import { makeProject } from '../project.js';

const lines = (...parts) => `${parts.join('\n')}\n`;

describe('make', () => {
  const Makefile = lines(
    'GO ?= go',
    'RUN :=',
    'include lint.mk',
    '.PHONY: ci test',
    'app: main.c',
    '\t./assemble main.c',
    'ci: vet test ## all of it',
    'test:',
    '\t@echo testing',
    '\t$(GO) test \\',
    '\t\t$(RUN) ./cmd/... ./internal/...',
    'try:',
    '\t-pytest',
    'echo-test: ; @echo ran-$$((6*7))',
    'docs:',
    '\tcp a b',
  );
  const project = () =>
    makeProject({ Makefile: Makefile.replaceAll('\n', '\r\n'), 'lint.mk': 'vet:\n\t$(GO) vet ./...\n' });

  it('follows prerequisites, variables and includes', () => {
    expect(project().steps('make ci')).toMatchObject([{ runner: 'go vet' }, { runner: 'go test', packages: [] }]);
  });

  it('takes a filter from a variable on the command line', () => {
    expect(project().steps('make test RUN="-run TestCart"')).toMatchObject([{ filters: ['TestCart'] }]);
  });

  it('knows that a leading dash loses the status', () => {
    expect(project().steps('make try')).toMatchObject([{ runner: 'pytest', decisive: false }]);
  });

  it('goes by the name where a recipe holds no runner', () => {
    const { check } = project();
    expect(check('make echo-test').categories).toEqual(['test']);
    expect(check('make').categories).toEqual(['build']);
    expect(check('make docs')).toBeUndefined();
  });

  it('is still a check when it first starts a service', () => {
    const { runners } = makeProject({ Makefile: lines('test: start-db', '\tpytest', 'start-db:', '\tpg_ctl start') });
    expect(runners('make test')).toEqual(['pytest']);
  });

  it('ends on variables that refer to themselves', () => {
    const { runners } = makeProject({ Makefile: lines('A = $(A) $(A) $(A)', 'test: test', '\tpytest $(A)') });
    expect(runners('make test')).toEqual(['pytest']);
  });
});

describe.each([
  [
    'just',
    'just gate',
    'just unit cart.py',
    {
      justfile: lines(
        'py := "uv run"',
        'gate: (style "x") unit',
        '',
        '[private]',
        'style mode:',
        '  @ruff check',
        '',
        'unit *args:',
        '  {{py}} pytest {{ args }}',
      ),
    },
  ],
  [
    'mise',
    'mise run gate',
    'mise unit -- cart.py',
    {
      'mise.toml': lines(
        '[tasks]',
        'style = "ruff check"',
        '[tasks.gate]',
        'depends = [',
        '  "sty*", # first',
        ']',
        'run = [{ task = "unit" }]',
      ),
      'mise-tasks/unit': lines('#!/usr/bin/env bash', 'pytest "$@"'),
    },
  ],
  [
    'task',
    'task gate',
    'task unit -- cart.py',
    {
      'Taskfile.yml': lines(
        'tasks:',
        '  gate:',
        '    deps: [style]',
        '    cmds:',
        '      - task: unit',
        '  style: ruff check',
        '  unit:',
        '    cmds:',
        '    - |',
        '      pytest {{.CLI_ARGS}}',
      ),
    },
  ],
  [
    'tox',
    'tox',
    'tox -e py312 -- cart.py',
    {
      'tox.ini': lines(
        '[tox]',
        'envlist = style, py{311,312}',
        '[testenv]',
        'commands = pytest {posargs:tests}',
        '[testenv:style]',
        'commands =',
        '    ruff check',
      ),
    },
  ],
  [
    'poe',
    'poetry run poe gate',
    'poe unit cart.py',
    {
      'pyproject.toml': lines(
        '[tool.poe.tasks]',
        'gate = ["style", "unit"]',
        'style.cmd = "ruff check"',
        "unit = { shell = 'pytest' }",
      ),
    },
  ],
  [
    'composer',
    'composer gate',
    'composer run unit -- cart.py',
    {
      'composer.json': JSON.stringify({ scripts: { gate: ['ruff check', '@unit'], unit: 'pytest' } }),
    },
  ],
  [
    'a shell script',
    './gate',
    'sh bin/unit.sh cart.py',
    {
      gate: lines('#!/bin/sh -e', 'cd "$(dirname "$0")"', 'ruff check', 'bin/unit.sh'),
      'bin/unit.sh': lines('PYTHON="${PYTHON:-python3}"', 'exec $PYTHON -m pytest "$@"'),
    },
  ],
])('%s', (_, composite, filtered, files) => {
  it('is followed to the runners of a composite', () => {
    const whole = { filters: [], decisive: true, unresolved: false };
    expect(makeProject(files).steps(composite)).toMatchObject([
      { runner: 'ruff', ...whole },
      { runner: 'pytest', ...whole },
    ]);
  });

  it("hands on the caller's filter", () => {
    expect(makeProject(files).steps(filtered)).toMatchObject([{ runner: 'pytest', filters: ['cart.py'] }]);
  });
});

describe('a script that minds statuses by hand', () => {
  const stepsOf = (body) => makeProject({ 'test.sh': `#!/bin/bash\n${body}\n` }).steps('./test.sh');

  it.each(['pytest\nstatus=$?\nrm -f db\nexit $status', 'if ! pytest; then exit 1; fi', 'pytest || exit 1\necho ok'])(
    'keeps the runner of %j',
    (body) => expect(stepsOf(body)).toMatchObject([{ runner: 'pytest', decisive: true }]),
  );

  it.each([
    'main() { pytest; }\nmain',
    'if [ -n "$CI" ]; then pytest; else jest; fi',
    'case $1 in w) jest --watch;; *) jest;; esac',
  ])('goes by its name for %j', (body) =>
    expect(stepsOf(body)).toMatchObject([{ categories: ['test'], decisive: true, unresolved: true }]),
  );

  it.each(['pytest\necho done', 'set -e\npytest || true', 'set -e\npytest | tee log', 'pytest || echo failed'])(
    'is not trusted for %j',
    (body) => expect(stepsOf(body)).toMatchObject([{ runner: 'pytest', decisive: false }]),
  );
});
