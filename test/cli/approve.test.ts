import fs from 'node:fs';
import { expect, it } from 'vitest';
import { logDecision, readTimeline } from '../../src/approval/timeline.js';
import { pruneStore } from '../../src/receipts/prune.js';
import { DAY } from '../../src/text/duration.js';
import { configure, STAND_IN } from '../approval/support.js';
import { makeMachine } from '../support/machine.js';

const CONFIG = '.stalegreen/config.json';

function makeCli(homeFiles = {}) {
  const machine = makeMachine(homeFiles);
  const approve = (...args) => machine.succeed('approve', ...args);
  const json = (...args) => JSON.parse(approve(...args, '--json'));
  const log = (signature, ruling = {}, origin = {}) =>
    logDecision(
      { home: machine.store, agent: 'claude', session: 'one', project: machine.project, ...origin },
      { decision: 'ask', by: 'mode', reason: 'no rule decides', ...ruling },
      { tool: 'Bash', signature, milliseconds: 40 },
    );
  return { ...machine, approve, json, log, config: () => machine.read(`${machine.home}/${CONFIG}`) };
}

it('is off by default, and looking creates nothing', () => {
  const { approve, json, store } = makeCli();
  expect(approve('mode')).toMatch(/^off:/);
  expect([json('status').mode, json('rules'), json('log')]).toEqual(['off', [], []]);
  expect(fs.existsSync(store)).toBe(false);
});

it('sets the mode and the reviewer, and keeps the rest of the file as it was', () => {
  const { approve, json, config } = makeCli({ [CONFIG]: '\uFEFF{\r\n\t// mine\r\n\t"tailLines": 5\r\n}\r\n' });
  expect(approve('mode', 'auto')).toContain('stalegreen install');
  approve('mode', 'review');
  const expected =
    '\uFEFF{\r\n\t// mine\r\n\t"tailLines": 5,\r\n\t"approval": {\r\n\t\t"mode": "review"\r\n\t}\r\n}\r\n';
  expect(config()).toBe(expected);
  approve('reviewer', 'anthropic', '--url', 'https://models.test', '--model', 'small', '--key-variable', 'MY_KEY');
  expect(json('status').reviewer).toMatchObject({ api: 'anthropic', keyVariable: 'MY_KEY' });
  expect(approve('status')).toContain('small at https://models.test, key in $MY_KEY (not set here)');
  approve('reviewer', 'off');
  expect(config()).toBe(expected);
});

it('leaves a config that does not parse alone', () => {
  const { cli, config } = makeCli({ [CONFIG]: '{"tailLines": }' });
  expect(cli(['approve', 'mode', 'auto'])).toMatchObject({ status: 2, stderr: expect.stringContaining('line 1') });
  expect(config()).toBe('{"tailLines": }');
  expect(cli(['approve', 'status'])).toMatchObject({ status: 1, stdout: expect.stringContaining('line 1') });
});

it.each([
  [['mode', 'yolo'], 'off, review, auto'],
  [['reviewer', 'openai'], 'needs --url and --model'],
  [['reviewer', 'openai', '--key-variable', 'sk-1'], 'not the key'],
  [['allow', 'npm', 'install', '-g'], 'in quotes'],
  [['reviewer', '--model', 'x'], 'name the API'],
  [['allow', 'make && ls'], '--exact'],
  [['allow', 'npm *'], 'wildcard'],
  [['allow', ' '], 'empty'],
  [['deny', '--path', 'src/*'], 'glob'],
  [['remove', '../config'], 'no rule'],
  [['promote', 'a-1'], 'no entry'],
  [['log', '--since', 'soon'], '30d'],
])('refuses %j', (args, message) => {
  expect(makeCli().cli(['approve', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

it('says so when a rule replaces its opposite, or names a dangerous command', () => {
  const { approve } = makeCli();
  approve('deny', 'make');
  expect(approve('allow', 'make')).toContain('no longer on the denylist');
  expect(approve('allow', 'git push -f')).toContain('denied whatever the rules');
});

it('adds, lists and removes rules, in the home alone', () => {
  const { approve, json, project, sh } = makeCli();
  approve('allow', 'npm', 'install');
  approve('allow', '--exact', 'make a && make b', '--global');
  approve('deny', '--path', 'private/');
  expect(json('rules')).toMatchObject([
    { list: 'allow', kind: 'prefix', pattern: 'npm install', project },
    { list: 'allow', kind: 'signature', pattern: 'make a && make b' },
    { list: 'deny', kind: 'path', pattern: `${project}/private`, project },
  ]);
  expect(approve('rules')).toMatch(/make a && make b +global/);
  approve('remove', json('rules')[0].id);
  expect(json('rules')).toHaveLength(2);
  expect(sh('git status --porcelain')).toBe('');
});

it('makes rules of timeline entries and suggestions', () => {
  const { approve, json, log, cli } = makeCli();
  const { id } = log('npm install x', { suggestion: 'npm install' });
  approve('promote', id);
  expect(json('explain', 'npm install x').modes.review.by).toBe('allowlist');
  approve('demote', id);
  approve('accept', id);
  expect(json('rules')).toMatchObject([
    { list: 'deny', pattern: 'npm install x', source: 'timeline' },
    { list: 'allow', pattern: 'npm install', source: 'suggestion' },
  ]);
  expect(cli(['approve', 'promote', log(STAND_IN, { by: 'danger' }).id]).stderr).toContain('no rule can allow');
});

it('filters, sums and prunes the timeline, and prints its text as text', () => {
  const { approve, json, log, store } = makeCli();
  log('make \u001b[2Jone');
  log('make two', { decision: 'allow', by: 'reviewer', tokens: { input: 7, output: 2 } }, { agent: 'codex' });
  log('make three', {}, { project: '/elsewhere' });
  const count = (...filter) => json('log', ...filter).length;
  expect([count(), count('--all'), count('--since', '1h'), count('--limit', '1')]).toEqual([2, 3, 2, 1]);
  for (const filter of ['--decision=allow', '--by=reviewer', '--agent=codex', '--grep=TWO'])
    expect(json('log', filter)).toMatchObject([{ signature: 'make two' }]);
  expect(approve('log')).toMatch(/make one[\s\S]*40 ms · 7 \+ 2 tokens/);
  expect(json('status')).toMatchObject({ decisions: { allow: 1, ask: 1, deny: 0 }, tokens: { input: 7, output: 2 } });
  pruneStore(store, { prune: '30d' }, Date.now() + 31 * DAY);
  expect(readTimeline(store)).toEqual([]);
});

it('explains a command without running or logging it', () => {
  const cli = makeCli();
  configure(cli, {});
  expect(cli.approve('explain', 'ls', '-la')).toMatch(/^read-only/);
  expect(cli.approve('explain', `sh -c '${STAND_IN}'`)).toMatch(/^dangerous[\s\S]*In auto mode: +deny/);
  expect(cli.json('explain', 'make all')).toMatchObject({
    risk: 'ordinary',
    modes: { review: { decision: 'ask' }, auto: { decision: 'allow' } },
  });
  expect([cli.sh('ls'), cli.json('log')]).toEqual(['', []]);
});
