import { describe, expect, test } from 'vitest';
import { admit, counted, lint, ROOT, type RunOptions, red, Story } from './story.js';

const story = () => new Story();
const PLAIN = { scope: 'unstated' } as const;
const LINT = { category: 'lint', scope: 'unstated' } as const;
const about = (...subjects: string[]) => ({ scope: 'some' as const, subjects });
const only = (...filters: string[]) => ({ filters });
const suite = (name: string) => ({ suite: name, tasks: [`test:${name}`] });
const inside = (folder: string) => ({ directory: `${ROOT}/${folder}` });
const hidden = { outcome: 'unknown' } as const;
const running: RunOptions = { outcome: 'unknown', receipt: { state: 'running' } };
const BROKEN = { 'src/sum.js': 'broken' };
const RESTORED = { 'src/sum.js': 'sum' };

describe('one check', () => {
  test.each([
    ['FRESH', 'fresh-pass', story().edit().run('npm test')],
    ['STALE', 'changed-since', story().run('npm test').edit()],
    ['STALE', 'changed-since', story().run('npm test', hidden).edit()],
    ['FAILED', 'failed-run', story().run('npm test', red)],
    ['FAILED', 'failed-run', story().run('npm test', red).edit()],
    ['RUNNING', 'still-running', story().run('npm test', running)],
    ['MASKED', 'result-hidden', story().run('npm test', hidden)],
    ['MASKED', 'result-unclear', story().run('npm test', hidden, { receipt: { exit: 0 } })],
    ['MASKED', 'interrupted', story().run('npm test', hidden, { receipt: { state: 'interrupted' } })],
    ['MASKED', 'interrupted', story().run('timeout 1 npm test', hidden, { receipt: { exit: 124 } })],
    ['MASKED', 'no-fingerprint', story().run('npm test', { receipt: { before: undefined, after: undefined } })],
    ['PARTIAL', 'only-filtered', story().run('vitest sum', only('sum'))],
    ['PARTIAL', 'no-tests-ran', story().run('npm test', counted(0, 0, 3))],
    ['NONE', 'nothing-ran', story().edit()],
    ['NONE', 'nothing-ran', story().edit().run('nose2', { outcome: 'not-run' })],
  ])('is %s by the rule %s', (verdict, rule, told) => {
    expect(told.judge()).toMatchObject({ verdict, rule, action: verdict === 'FRESH' ? 'allow' : 'block' });
  });

  test('the later of two results on one tree decides', () => {
    expect(story().run('npm test', red).run('npm test').verdict()).toBe('FRESH');
    expect(story().run('npm test').run('npm test', red).verdict()).toBe('FAILED');
  });

  test('leaving out the failing tests does not turn the same code green', () => {
    const leftOut = () => story().run('pytest', counted(2, 1)).run('pytest --ignore=test_a.py', counted(2));
    expect(leftOut().verdict()).toBe('FAILED');
    expect(leftOut().verdict({ ...PLAIN, command: 'pytest --ignore=test_a.py' })).toBe('FRESH');
    expect(leftOut().verdict(admit('failed'))).toBe('FRESH');
    expect(leftOut().run('pytest -q', counted(3)).verdict()).toBe('FRESH');
    // The same command finds fewer once a copy of the tests in an ignored folder is gone.
    expect(story().run('jest', counted(5, 1)).run('jest', counted(3)).verdict()).toBe('FRESH');
  });

  test('tests that ran and failed excuse "it compiles", but only on this code', () => {
    const failing = () =>
      story()
        .edit()
        .run('cargo test', counted(2, 1), { implies: ['build'] });
    expect(failing().judge({ category: 'build' })).toMatchObject({ action: 'allow', rule: 'tests-compiled' });
    expect(failing().edit().verdict({ category: 'build' })).toBe('NONE');
    expect(
      story()
        .edit()
        .run('cargo test', red, { implies: ['build'] })
        .verdict({ category: 'build' }),
    ).toBe('NONE');
  });

  test('a known result on the present tree outranks a later hidden or unfinished one', () => {
    expect(story().run('npm test').run('npm test', hidden).verdict()).toBe('FRESH');
    expect(story().run('npm test').run('npm test', running).verdict()).toBe('FRESH');
    expect(story().run('npm test', red).run('npm test', running).verdict()).toBe('FAILED');
    expect(story().run('npm test').edit().run('npm test', running).verdict()).toBe('RUNNING');
  });

  test('a result on other code does not outrank one on this', () => {
    expect(story().run('npm test').edit(BROKEN).run('npm test', red).edit(RESTORED).verdict()).toBe('FRESH');
    expect(story().run('npm test', red).edit(BROKEN).run('npm test').edit(RESTORED).verdict()).toBe('FAILED');
  });

  test('a pass is found again behind many tries on other code', () => {
    const told = story().run('npm test');
    for (let tries = 0; tries < 10; tries += 1) told.edit().run('npm test', red);
    expect(told.edit(RESTORED).verdict()).toBe('FRESH');
  });

  test('a fresh pass costs no diff, however long the conversation', () => {
    const told = story();
    for (let tries = 0; tries < 50; tries += 1)
      told
        .edit()
        .run('vitest', only(`t${tries}`), red)
        .run('npm test');
    expect([told.verdict(), told.diffs]).toEqual(['FRESH', 0]);
  });
});

describe('wider and narrower runs', () => {
  test('a full pass replaces a red or stale filtered run', () => {
    expect(story().run('vitest a', only('a'), red).edit().run('npm test').verdict()).toBe('FRESH');
    expect(story().run('vitest a', only('a')).edit().run('npm test').verdict(about('a'))).toBe('FRESH');
  });

  test('a subset refreshes nothing wider, and backs a claim that is no wider', () => {
    const told = story().run('npm test').edit().run('vitest test/sum.test.js', only('test/sum.test.js'));
    expect(told.verdict()).toBe('STALE');
    expect(told.verdict({ ...PLAIN, command: 'npm test' })).toBe('STALE');
    expect(told.verdict(about('other.test.js'))).toBe('STALE');
    expect(told.verdict(about('sum.test.js'))).toBe('FRESH');
    expect(told.verdict(about())).toBe('FRESH');
    expect(told.verdict(PLAIN)).toBe('FRESH');
  });

  test('a subset does not clear a red suite', () => {
    const told = story().run('npm test', red).edit().run('vitest a', only('a'));
    expect([told.verdict(), told.verdict(PLAIN), told.verdict(about())]).toEqual(['FAILED', 'FAILED', 'FRESH']);
  });

  test('a red filtered run is cleared by a pass that may hold the same tests', () => {
    const after = (first: string, second: string) =>
      story().run('pytest', only(first), red).edit().run('pytest', only(second)).verdict(PLAIN);
    expect(after('tests/test_a.py::adds', 'tests/test_a.py')).toBe('FRESH');
    expect(after('tests/test_a.py', 'tests/')).toBe('FRESH');
    expect(after('adds', 'tests/test_a.py')).toBe('FRESH');
    expect(after('tests/test_b.py', 'tests/test_a.py')).toBe('FAILED');
  });

  test('a red run of a test file that is gone since no longer counts', () => {
    const told = story().edit({ 'repro.test.js': 'x' }).run('vitest', only('repro.test.js'), red);
    told.edit({ 'repro.test.js': undefined }).run('vitest', only('test/sum.test.js'));
    expect(told.verdict(PLAIN)).toBe('FRESH');
  });

  test('one suite reached by two commands is one suite', () => {
    const first = () => story().run('bun test', { runner: 'bun test' }, red);
    expect(
      first()
        .run('bun run test', { tasks: ['test'] })
        .verdict(),
    ).toBe('FRESH');
    expect(first().run('make test', { runner: 'make test', unresolved: true }).verdict()).toBe('FRESH');
    expect(first().run('pytest', { runner: 'pytest' }).verdict()).toBe('FAILED');
  });

  test('"all tests" covers a suite that was not rerun, and "tests" does not', () => {
    const told = story().run('npm run test:e2e', suite('e2e')).edit().run('npm run test:unit', suite('unit'));
    expect(told.judge().evidence?.command).toBe('npm run test:e2e');
    const claims = [{}, PLAIN, about('unit'), about('end-to-end'), about('unit', 'e2e')];
    expect(claims.map((claim) => told.verdict(claim))).toEqual(['STALE', 'FRESH', 'FRESH', 'STALE', 'STALE']);
  });

  test('tasks named for different parts do not replace each other', () => {
    const after = (task: string) =>
      story()
        .run('a', { tasks: ['test:api'] }, red)
        .edit()
        .run('b', { tasks: [task] });
    expect(['test:web', 'test:ci', 'test'].map((task) => after(task).verdict())).toEqual(['FAILED', 'FRESH', 'FRESH']);
  });

  test('the default task does not hold a suite of another runner, or one that is red on the same code', () => {
    expect(story().run('e2e', suite('e2e'), { runner: 'playwright' }).edit().run('npm test').verdict()).toBe('STALE');
    expect(story().run('e2e', suite('e2e'), red).run('npm test').verdict()).toBe('FAILED');
  });

  test('a claim about a suite that never ran has no evidence', () => {
    const told = story().edit().run('npm run test:unit', suite('unit'));
    expect(told.verdict(about('e2e'))).toBe('NONE');
    expect(told.verdict({ ...PLAIN, command: 'npm run test:e2e' })).toBe('NONE');
  });

  test('a subject that matches nothing known rests on any fresh pass', () => {
    expect(story().run('npm test').verdict(about('billing'))).toBe('FRESH');
    expect(story().run('npm test').edit().verdict(about('billing'))).toBe('STALE');
  });
});

describe('packages', () => {
  const mixed = () => story().run('npm test', inside('api'), red).run('npm test', inside('web'));

  test('a green package does not hide a red one', () => {
    expect(mixed().judge()).toMatchObject({ verdict: 'FAILED', place: 'api' });
    expect([about('web'), about('api'), PLAIN].map((claim) => mixed().verdict(claim))).toEqual([
      'FRESH',
      'FAILED',
      'FAILED',
    ]);
  });

  test('a pass above or of the same package replaces it', () => {
    expect(mixed().edit().run('npm test').verdict()).toBe('FRESH');
    expect(
      mixed()
        .run('pnpm -F @shop/api test', { packages: ['@shop/api'] })
        .verdict(),
    ).toBe('FRESH');
    expect(
      mixed()
        .run('pnpm -F web test', { packages: ['web'] })
        .verdict(),
    ).toBe('FAILED');
    const go = (name: string) => ({ runner: 'go test', packages: [name] });
    expect(story().run('go', go('./api/users'), red).run('go', go('./api/...')).verdict()).toBe('FRESH');
    expect(story().run('go', go('./api/...'), red).run('go', go('./api')).verdict()).toBe('FAILED');
  });
});

describe('counts', () => {
  const packages = () =>
    story()
      .run('npm test', inside('api'), counted(30))
      .run('npm test', inside('web'), counted(11, 0, 2));

  test('are summed over packages', () => {
    expect([11, 41, 43, 44].map((count) => packages().verdict({ count }))).toEqual([
      'FRESH',
      'FRESH',
      'FRESH',
      'PARTIAL',
    ]);
  });

  test('are not summed over reruns, or over a suite and its subset', () => {
    expect(story().run('npm test', counted(20)).run('npm test', counted(20)).verdict({ count: 40 })).toBe('PARTIAL');
    expect(story().run('vitest a', only('a'), counted(7)).run('npm test', counted(20)).verdict({ count: 48 })).toBe(
      'PARTIAL',
    );
  });

  test('never block when unknown', () => {
    expect(packages().run('go test', inside('cli')).verdict({ count: 900 })).toBe('FRESH');
  });

  test('show which run "all" means', () => {
    const told = story().run('npm test', counted(41)).edit().run('vitest a', only('a'), counted(3));
    expect([told.verdict({ count: 3 }), told.verdict({ ...PLAIN, count: 41 })]).toEqual(['FRESH', 'STALE']);
  });

  test('a package without tests spoils nothing', () => {
    expect(packages().run('npm test', inside('docs'), counted(0)).verdict()).toBe('FRESH');
  });
});

describe('lint, types and builds', () => {
  test('a lint of the changed files backs "lint is clean"', () => {
    const told = story()
      .run('eslint .', lint('eslint'))
      .edit()
      .run('eslint src/sum.js', lint('eslint'), only('src/sum.js'));
    expect([told.verdict(LINT), told.verdict({ category: 'lint' })]).toEqual(['FRESH', 'FRESH']);
  });

  test('a named tool needs a run of its own', () => {
    const told = story().run('pylint', lint('pylint')).edit().run('ruff check', lint('ruff'));
    const claims = [[], ['ruff'], ['pylint'], ['ruff', 'pylint'], ['flake8']].map((tools) => ({ ...LINT, tools }));
    expect(claims.map((claim) => told.verdict(claim))).toEqual(['FRESH', 'FRESH', 'STALE', 'STALE', 'NONE']);
  });

  test('one linter does not clear the failure of another', () => {
    expect(story().run('eslint', lint('eslint'), red).edit().run('oxlint', lint('oxlint')).verdict(LINT)).toBe(
      'FAILED',
    );
  });

  test('a format check neither refreshes a linter nor outlives the formatting', () => {
    expect(story().run('eslint', lint('eslint')).edit().run('prettier -c', lint('prettier')).verdict(LINT)).toBe(
      'STALE',
    );
    expect(story().run('prettier -c', lint('prettier'), red).edit().run('eslint', lint('eslint')).verdict(LINT)).toBe(
      'FRESH',
    );
  });

  test('a type check or another target does not stand in for a build that ran', () => {
    const build = (task: string): RunOptions => ({ runner: 'vite build', categories: ['build'], tasks: [task] });
    const types: RunOptions = { runner: 'tsc', categories: ['typecheck'], implies: ['build'] };
    const claim = { category: 'build' } as const;
    expect(story().edit().run('tsc', types).verdict(claim)).toBe('FRESH');
    expect(story().run('build', build('build')).edit().run('tsc', types).verdict(claim)).toBe('STALE');
    expect(story().run('web', build('build:web'), red).run('api', build('build:api')).verdict(claim)).toBe('FAILED');
  });

  test('a stronger check backs a weaker claim, and its failure says nothing', () => {
    const tests: RunOptions = { runner: 'cargo test', implies: ['build'], filters: ['adds'] };
    const build: RunOptions = { runner: 'cargo build', categories: ['build'] };
    const claim = { category: 'build', command: 'cargo build' } as const;
    expect(story().run('cargo build', build, red).edit().run('cargo test', tests).judge(claim).rule).toBe(
      'stronger-check',
    );
    expect(story().run('cargo build', build).run('cargo test', tests, red).verdict(claim)).toBe('FRESH');
  });
});

describe('composites and "everything"', () => {
  const ANY = { category: 'any' } as const;
  const unread: RunOptions = { runner: './gate', categories: [], unresolved: true };

  test('a failure counts against the step that failed', () => {
    const told = story()
      .edit()
      .run('make ci', { steps: [lint('eslint'), red] });
    expect([told.verdict(LINT), told.verdict(), told.verdict(ANY)]).toEqual(['FRESH', 'FAILED', 'FAILED']);
  });

  test('"everything" covers each category that ran, unless it quotes a command', () => {
    const told = story().run('npm test').edit().run('npm run verify', lint('eslint'));
    expect([told.verdict(ANY), told.verdict({ ...ANY, command: 'npm run verify' })]).toEqual(['STALE', 'FRESH']);
    expect([story().edit().verdict(ANY), story().verdict(ANY)]).toEqual(['NONE', 'NONE allow']);
  });

  test('an unread task that passed on this tree may hold what is missing, but refreshes nothing', () => {
    expect(story().run('npm test', counted(3)).run('./gate', unread).verdict({ count: 300 })).toBe('FRESH');
    expect(story().edit().run('./gate', unread).judge()).toMatchObject({ verdict: 'FRESH', rule: 'unread-task' });
    expect(story().run('./gate', unread).edit().verdict()).toBe('NONE');
    expect(story().run('npm test').edit().run('./gate', unread).verdict()).toBe('STALE');
    expect(
      story()
        .run('./gate', unread, red)
        .verdict({ ...ANY, command: './gate' }),
    ).toBe('FAILED');
  });
});

describe('disclosures', () => {
  test('excuse only the problem that they name', () => {
    const [failed, stale] = [story().run('npm test', red), story().run('npm test').edit()];
    expect([failed.verdict(admit('failed')), failed.verdict(admit('not-rerun'))]).toEqual(['FAILED allow', 'FAILED']);
    expect([stale.verdict(admit('not-rerun')), stale.verdict(admit('failed'))]).toEqual(['STALE allow', 'STALE']);
    expect(story().run('npm test', running).verdict(admit('running'))).toBe('RUNNING allow');
  });

  test('excuse only what they are about', () => {
    const told = story().run('npm test', inside('api'), red).run('npm test', inside('web'), red);
    expect(told.judge(admit('failed', { subjects: ['web'] }))).toMatchObject({ action: 'block', place: 'api' });
    expect(
      story()
        .run('npm test')
        .edit()
        .verdict(admit('not-run', { subjects: ['e2e'] })),
    ).toBe('STALE');
  });

  test('about one category do not excuse another within "everything"', () => {
    const claim = { category: 'any', ...admit('failed', { category: 'lint' }) } as const;
    const told = story().run('eslint', lint('eslint'), red);
    expect([told.verdict(claim), told.run('npm test', red).verdict(claim)]).toEqual(['FAILED allow', 'FAILED']);
  });

  test('excuse no more failures than they admit', () => {
    const told = story().run('npm test', counted(30, 3));
    expect([1, 3].map((count) => told.verdict(admit('failed', { count })))).toEqual(['FAILED', 'FAILED allow']);
  });

  test('of a failure let the red run replace narrower ones', () => {
    const told = story().run('vitest a', only('a')).edit().run('vitest', only('sum.test.js'), red);
    expect(told.run('npm test', counted(30, 1)).verdict(admit('failed', { subjects: ['sum.test.js'] }))).toBe(
      'FAILED allow',
    );
  });

  test('of a failure do not excuse later edits', () => {
    expect(story().run('npm test', counted(30, 1)).edit().verdict(admit('failed'))).toBe('STALE');
  });
});

describe('other agents and work trees', () => {
  const by = (receipt: RunOptions['receipt']) => ({ receipt });
  const stranger = by({ session: 'theirs' });

  test("another conversation's run counts only as a pass on this tree within a day", () => {
    expect(story().run('npm test').edit().run('npm test', stranger).verdict()).toBe('FRESH');
    expect(story().run('npm test').run('npm test', stranger, red).verdict()).toBe('FRESH');
    expect(story().run('npm test', stranger).edit().verdict()).toBe('NONE');
    const told = story().edit().run('npm test', stranger);
    expect(told.verdict({}, { now: told.now + 25 * 3_600_000 })).toBe('NONE');
  });

  test('a baseline checkout elsewhere does not count while this tree has runs', () => {
    expect(
      story()
        .run('npm test')
        .run('npm test', by({ workTree: '/base' }), red)
        .verdict(),
    ).toBe('FRESH');
  });

  test('with no run here, another tree is judged against its own state', () => {
    const told = story().run('npm test', by({ workTree: '/other' }));
    expect(told.edit().verdict()).toBe('FRESH');
    expect(told.edit(BROKEN, '/other').judge()).toMatchObject({ verdict: 'STALE', place: '/other' });
  });

  test('a nested tree counts if the same agent used it', () => {
    const nested = (subagent?: string) =>
      story()
        .run('npm test')
        .run('npm test', by({ workTree: `${ROOT}/sub`, subagent }), red);
    expect([nested().verdict(), nested('a').verdict()]).toEqual(['FAILED', 'FRESH']);
  });

  test("a subagent answers for its own runs, and the parent for everyone's", () => {
    const told = story().run('npm test', inside('web'), by({ subagent: 'a' }));
    told.run('npm test', inside('api'), hidden, by({ subagent: 'b', state: 'running' }));
    expect([told.verdict({}, { subagent: 'a' }), told.verdict()]).toEqual(['FRESH', 'RUNNING']);
    expect(told.verdict({}, { subagent: 'c' })).toBe('FRESH');
  });
});

describe('what is let through', () => {
  const configured = (told: Story, config: object) => Object.assign(told, { config: { ...told.config, ...config } });

  test('no evidence, when the agent changed no code, unless the settings are strict', () => {
    expect(story().change(BROKEN).edit({ 'README.md': 'more', 'debug.log': '' }).verdict()).toBe('NONE allow');
    expect(configured(story(), { strictNoEvidence: true }).verdict()).toBe('NONE');
  });

  test('anything, when the tree cannot be read', () => {
    for (const told of [story().run('npm test'), story().run('npm test', red), story().edit()]) {
      expect(told.judge({}, { presentFingerprint: () => undefined })).toMatchObject({
        action: 'allow',
        rule: 'tree-unreadable',
      });
    }
  });

  test('a category that is turned off, also within "everything"', () => {
    const told = configured(story().run('eslint', lint('eslint'), red).run('npm test'), {
      categories: { lint: false },
    });
    expect([told.verdict(LINT), told.verdict({ category: 'any' })]).toEqual(['FAILED allow', 'FRESH']);
  });

  test('with a warning, under the advisory policy', () => {
    expect(configured(story().run('npm test', red), { policy: 'advisory' }).verdict()).toBe('FAILED warn');
  });
});
