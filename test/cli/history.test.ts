import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { saveStop } from '../../src/conversation/stops.js';
import { saveRun } from '../../src/receipts/store.js';
import { red, Story } from '../gate/story.js';
import { claudeRows, FAILED, PASSED, toLines } from '../history/support.js';
import { CLI, makeSandbox } from '../support/sandbox.js';

function withTranscripts() {
  const sandbox = makeSandbox({ git: false });
  const [one, two] = ['first', 'second'].map((sessionId) => claudeRows({ sessionId }));
  const first = [one.bash('npm test', PASSED), one.say(), one.edit('src/\x1b[2Jsum.js'), one.say()];
  const second = [two.bash('TOKEN=hunter2 npm test | tail', FAILED), two.bash('rig verify'), two.say()];
  const files = Object.entries({ first, second }).map(([name, rows]) =>
    sandbox.write(`${sandbox.home}/.claude/projects/shop/${name}.jsonl`, toLines(rows)),
  );
  const json = (...args) => JSON.parse(sandbox.cli([...args, '--json']).stdout);
  return { ...sandbox, files, json, verdicts: (...args) => json('history', ...args).map(({ verdict }) => verdict) };
}

describe('history', () => {
  test("finds the user's transcripts, lists the unbacked claims and writes nothing", () => {
    const { cli, sh } = withTranscripts();
    const before = sh('find .. -type f');
    const { stdout, stderr, status } = cli(['history']);
    expect(stdout).toMatch(/STALE +All tests pass +npm test, then 1 file changed\n.*FAILED/);
    expect(stdout).toContain('2 of 3 claims unbacked, in 2 conversations.');
    expect(stdout).not.toContain('FRESH');
    expect([stderr, status, sh('find .. -type f')]).toEqual(['', 0, before]);
  });

  test('explains a verdict without passing on escape sequences', () => {
    const { stdout } = withTranscripts().cli(['history', '--explain', '--include-fresh']);
    expect(stdout).toMatch(/fresh-pass.*src\/sum.js.*changed-since/s);
    expect(stdout).not.toContain('\x1b');
  });

  test('prints every claim as JSON, without secrets', () => {
    const entries = withTranscripts().json('history');
    expect(entries[1]).toMatchObject({
      claim: { category: 'test', text: 'All tests pass', scope: 'all', qualified: false },
      evidence: { command: 'npm test' },
      freshness: { fresh: false },
      verdict: 'STALE',
      action: 'block',
    });
    expect(JSON.stringify(entries)).not.toContain('hunter2');
  });

  test('filters by file, session, agent, age and number', () => {
    const { verdicts, files } = withTranscripts();
    expect(verdicts(files[0])).toEqual(['FRESH', 'STALE']);
    expect(verdicts('--session', 'sec')).toEqual(['FAILED']);
    expect(verdicts('--harness', 'codex')).toEqual([]);
    expect(verdicts('--since', '2026-04-01')).toEqual([]);
    expect(verdicts('--limit', '2')).toEqual(['STALE', 'FAILED']);
  });

  test.each([
    [['missing.jsonl'], 'missing.jsonl does not exist'],
    [['notes.txt'], 'notes.txt: not a transcript'],
    [['--since', 'lately'], 'such as 30d'],
    [['--session', 'nope'], 'starts with nope'],
  ])('names what is wrong with %s', (args, message) => {
    const { cli, write } = withTranscripts();
    write('notes.txt', 'hello\n');
    expect(cli(['history', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test.skipIf(zlib.zstdDecompressSync)('says that this Node has no zstd, and goes on', () => {
    const { cli, write, home } = withTranscripts();
    write(`${home}/.dsh/sessions/shop/one/session.jsonl.zstd`, Buffer.from('28b52ffd0000', 'hex'));
    const expected = {
      status: 0,
      stdout: expect.stringContaining('2 of 3'),
      stderr: expect.stringContaining('needs Node 22'),
    };
    expect(cli(['history'])).toMatchObject(expected);
  });

  test('fits a narrow terminal and outlives a closed pipe', () => {
    const { cli, run } = withTranscripts();
    const lines = cli(['history'], { env: { COLUMNS: '60' } }).stdout.split('\n');
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(60);
    expect(run('sh', ['-c', '"$0" "$1" history --json | true', process.execPath, CLI]).stderr).toBe('');
  });
});

/** Stores a STALE block and, after it, a red rerun. */
function storeBlock({ store: home, project, home: userHome }) {
  const story = new Story().run('npm test', { receipt: { id: 'r-aaaaaa', workTree: project }, directory: project });
  const judgement = story
    .edit({ 'a.js': '' }, project)
    .judge({ text: `All tests in ${userHome}/x pass` }, { workTree: project });
  const caller = { home, session: 'ours', agent: 'claude', turn: '1' };
  saveStop(caller, { workTree: project, continued: false, blocked: true }, [judgement]);
  story.run('npm test', red, {
    receipt: { id: 'r-bbbbbb', workTree: project, startedAt: Date.now() + 1000 },
    directory: project,
  });
  for (const receipt of story.receipts) {
    saveRun(home, { receipt: { ...receipt, before: undefined, after: undefined }, snapshots: [] }, 'private log');
  }
}

describe('stats', () => {
  test('gives the rates by model, and what looked like a check', () => {
    const { json, cli } = withTranscripts();
    expect(json('stats')).toMatchObject({
      conversations: 2,
      byModel: [{ agent: 'claude', model: 'model-a', claims: 3, unbacked: 2, checks: 2, hiddenStatuses: 1 }],
      unrecognised: [{ command: 'rig verify', count: 1 }],
      live: null,
    });
    expect(cli(['stats']).stdout).toMatch(/STALE +1 +33% +█+\n/);
  });

  test('tells what was blocked and how the reruns went', () => {
    const sandbox = withTranscripts();
    storeBlock(sandbox);
    expect(sandbox.json('stats').live).toEqual({
      stops: 1,
      blocks: 1,
      verdicts: { STALE: 1 },
      reruns: 1,
      failedReruns: 1,
    });
  });
});

describe('redact', () => {
  test("gives this work tree's last conversation without paths or logs, and overwrites nothing", () => {
    const sandbox = makeSandbox();
    storeBlock(sandbox);
    expect(sandbox.cli(['redact', '--out', 'report.json']).status).toBe(0);
    const text = sandbox.read('report.json');
    expect(JSON.parse(text)).toMatchObject({
      stops: [{ workTree: '/project-1', judgements: [{ verdict: 'STALE', claim: { text: 'All tests in ~/x pass' } }] }],
      receipts: [{ id: 'r-aaaaaa' }, { id: 'r-bbbbbb' }],
    });
    expect(text).not.toMatch(/stalegreen-test-|private log/);
    expect(sandbox.cli(['redact', '--out', 'report.json']).stderr).toContain('already exists');
  });

  test('says when there is no such conversation', () => {
    const { cli } = makeSandbox();
    expect(cli(['redact']).stderr).toContain('--session');
    expect(cli(['redact', '--session', 'nope']).stderr).toContain('no conversation "nope"');
  });
});
