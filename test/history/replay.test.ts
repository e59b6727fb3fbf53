import { describe, expect, test } from 'vitest';
import { receiptNote } from '../../src/receipts/note.js';
import { Story } from '../gate/story.js';
import { claudeRows, FAILED, GREEN, PASSED, replayFiles, verdictsOf } from './support.js';

const { bash, edit, say, remark, row, tool } = claudeRows();
const green = () => bash('npm test', PASSED);

test.each([
  ['npx tsc | tail -5', 'FRESH'],
  ['npx tsc 2>&1 | tee out.log | head', 'FRESH'],
  ['npx tsc > /tmp/out; cat /tmp/out', 'FRESH'],
  ["npx tsc | grep -E '^(error|warning)'", 'FRESH'],
  ['npx tsc | grep sum.ts', 'MASKED'],
  ['npx tsc | grep -v error | head', 'MASKED'],
  ['npx tsc > /tmp/out; true', 'MASKED'],
  ['npx tsc > /tmp/out; cat /tmp/out | grep sum.ts', 'MASKED'],
])('silence from `%s` makes a type claim %s', (command, verdict) => {
  expect(verdictsOf(edit(), bash(command), say('No type errors.'))).toEqual([verdict]);
});

describe('edits', () => {
  test.each([
    "sed -i 's/a/b/' src/sum.js",
    'cd src && echo x >> sum.js',
    "cat > src/new.js <<'EOF'\nx\nEOF",
    'rm src/sum.js',
    'git checkout -- src/sum.js',
    "python3 - <<'EOF'\np = Path('src/sum.js')\np.write_text('x')\nEOF",
  ])('through the shell make a run stale: %s', (command) => {
    expect(verdictsOf(green(), bash(command), say())).toEqual(['STALE']);
  });

  test.each([
    'git add -A && git commit -m done',
    'npx prettier --write .',
    'echo more >> README.md',
    'rm -rf dist node_modules',
    'git diff > /tmp/change.patch',
    'git stash; git stash pop',
    'cp src/sum.js /tmp/sum.js; echo x >> src/sum.js; mv /tmp/sum.js src/sum.js',
    "sed -i 's/a/b/' src/sum.js; sed -i 's/b/a/' src/sum.js",
    'echo x > try.js; node try.js; rm try.js',
  ])('are not seen in: %s', (command) => {
    expect(verdictsOf(green(), bash(command), say())).toEqual(['FRESH']);
  });

  test('count by their place in the line', () => {
    expect(verdictsOf(bash('echo x >> a.js && npm test', PASSED), say())).toEqual(['FRESH']);
    expect(verdictsOf(bash('npm test && echo x >> a.js', PASSED), say())).toEqual(['STALE']);
  });

  test('that failed, were undone or lie elsewhere do not count', () => {
    const edits = [
      edit('a.js', 'x', 'y', { is_error: true }),
      edit('b.js', 'x', 'y'),
      edit('b.js', 'y', 'x'),
      edit('/tmp/c.js'),
    ];
    expect(verdictsOf(green(), edits, say())).toEqual(['FRESH']);
  });

  test('are followed on Windows', () => {
    const windows = claudeRows({ cwd: 'C:\\Users\\dev\\shop' });
    const rows = [windows.bash('npm test', PASSED), windows.edit('c:\\Users\\dev\\shop\\src\\sum.js'), windows.say()];
    expect(replayFiles({ 'main.jsonl': rows }).claims[0].judgement.freshness.changed).toEqual(['src/sum.js']);
  });
});

describe('results', () => {
  test('behind a pipe come from the printed summary, if there is one', () => {
    const verdicts = [PASSED, FAILED, 'Duration 2s'].flatMap((output) =>
      verdictsOf(bash('npm test | tail -3', output), say()),
    );
    expect(verdicts).toEqual(['FRESH', 'FAILED', 'MASKED']);
  });

  test('are found in a log that is read afterwards', () => {
    expect(verdictsOf(bash('npm test > out.txt 2>&1; echo done', 'done'), bash('tail out.txt', FAILED), say())).toEqual(
      ['FAILED'],
    );
  });

  test('of a red baseline under a stash do not count', () => {
    const baseline = bash('git stash && npm test | tail; git stash pop', FAILED);
    expect(verdictsOf(edit(), green(), baseline, say())).toEqual(['FRESH']);
  });

  test('of a commit hook or an unread task are taken from what it printed', () => {
    const printed = `$ vitest run\n${PASSED}$ eslint .\n`;
    for (const command of ['git commit -am more', 'npm run gate']) {
      const rows = [
        green(),
        bash('npm run lint'),
        edit(),
        bash(command, printed),
        say('All tests pass and lint is clean.'),
      ];
      expect(verdictsOf(rows)).toEqual(['FRESH', 'FRESH']);
    }
    expect(verdictsOf(edit(), bash('git commit -am more', '1 file changed'), say())).toEqual(['NONE']);
  });
});

describe('a receipt line', () => {
  const noteOf = (options) => receiptNote('/store', new Story().run('npm test', options).receipts[0], () => '', 0);
  const context = (text) => row('attachment', { attachment: { type: 'hook_additional_context', content: [text] } });
  const silenced = (output = '') => bash('npm test >/dev/null 2>&1 || true', output);

  test.each([
    ['FRESH', { receipt: { exit: 0 } }],
    ['FAILED', { outcome: 'failed', counts: { passed: 3, failed: 1, skipped: 0 }, receipt: { exit: 1 } }],
    ['PARTIAL', { counts: { passed: 0, failed: 0, skipped: 0 }, receipt: { exit: 0 } }],
    ['MASKED', { outcome: 'unknown', receipt: { state: 'interrupted' } }],
  ])('from the hook gives the live verdict %s', async (verdict, options) => {
    const { claims } = replayFiles({ 'main.jsonl': [silenced(), context(await noteOf(options)), say()] });
    expect(claims[0].judgement).toMatchObject({ verdict, evidence: { id: 'r-1', source: 'recorded' } });
  });

  test("in a command's output is only text", async () => {
    expect(verdictsOf(silenced(await noteOf({ receipt: { exit: 0 } })), say())).toEqual(['MASKED']);
  });
});

test('only the message that ends a turn is judged', () => {
  expect(
    verdictsOf(green(), remark(GREEN), tool('Read', { file_path: 'a' }, 'text'), edit(), say(), green(), remark(GREEN)),
  ).toEqual(['STALE', 'FRESH']);
});

test('damaged lines are counted and the rest is read, whatever the line endings', () => {
  const [use, result] = green().map((line) => `${JSON.stringify(line)}\r`);
  const wrongShape = { type: 'assistant', message: { content: 7 } };
  const { verdicts, log } = replayFiles({
    'main.jsonl': [`\ufeff${use}`, '{"type":"assistant","mess', '', result, wrongShape, say()],
  });
  expect([verdicts, log.damagedLines]).toEqual([['FRESH'], 2]);
});

test('a line longer than a read is put together again', () => {
  expect(verdictsOf(bash('npm test | cat', `${'é'.repeat(400_000)}\n${FAILED}`), say())).toEqual(['FAILED']);
});
