import fs from 'node:fs';
import { expect, test } from 'vitest';
import { filesWrittenDuring } from '../../src/tree/written.js';
import { makeProject, pause } from './support.js';

const SIDE = `git checkout -qb side; echo side >src/a.js; echo side >side.js; git rm -q src/b.js
  git add -A; git commit -qm side; git checkout -q main`;
const OWN_COMMIT = 'echo own >own.js; git add own.js; git commit -qm own';

/** The scripts alternate: the person's, then the agent's turn, then the person's again. */
function writtenBy(scripts, options = {}) {
  const { project, sh, write, folders } = makeProject(options);
  const now = () => {
    pause(15);
    const time = fs.statSync(write('../mark', 'x')).mtimeMs;
    pause(15);
    return time;
  };
  const spans = [];
  for (const [index, script] of scripts.entries()) {
    const start = now();
    sh(script);
    if (index % 2 === 1) spans.push({ start, end: now() });
  }
  return filesWrittenDuring(project, spans, folders());
}

/** The reflog keeps whole seconds, so moves of HEAD that are to fall within a turn wait for the next one. */
const later = (script) => `sleep 1; ${script}`;

test.each([
  ['edits, new files and deletions', ['', 'echo x >src/a.js; touch new; rm src/b.js'], ['new', 'src/a.js', 'src/b.js']],
  ['a deleted folder', ['', 'rm -r src'], ['src/a.js', 'src/b.js']],
  ['a change of mode', ['', 'chmod +x src/a.js'], ['src/a.js']],
  ['an edit whose mtime was set back', ['', 'echo x >src/a.js; touch -t 202001010000 src/a.js'], ['src/a.js']],
  [
    'an edit that was committed',
    ['', 'echo x >src/a.js; git rm -q src/b.js; git commit -qam x'],
    ['src/a.js', 'src/b.js'],
  ],
  ['an edit that the person committed', ['', 'echo x >src/a.js', 'git commit -qam x', 'true'], ['src/a.js']],
  ['a commit that was then rebased', [SIDE, later(`${OWN_COMMIT}; git rebase -q side`)], ['own.js']],
  ['an edit on top of a checkout', [SIDE, 'git checkout -q side; echo x >>side.js'], ['side.js']],
  ['a file in a repository with no commit', ['rm -rf .git; git init -q', 'touch new'], ['new']],
  ['a file in a nested repository', ['git init -q inner; touch inner/old', 'touch inner/é'], ['inner/é']],
])('it finds %s', (_, scripts, expected) => {
  expect(writtenBy(scripts)).toEqual(expected);
});

test.each([
  ['what the person did before, between and after turns', ['touch a; rm src/b.js', 'ls', 'touch b', 'ls', 'touch c']],
  ["the person's edit that the agent only committed", ['echo x >src/a.js', 'git commit -qam x']],
  ['a touch, and an edit that was reverted', ['', 'touch src/b.js; echo x >src/a.js; echo one >src/a.js']],
  ['ignored files', ['', 'mkdir out; touch out/x debug.log']],
  ['a checkout', [SIDE, 'git checkout -q side']],
  ['a checkout that converts line endings', [`${SIDE}; git config core.autocrlf true`, 'git checkout -q side']],
  ['a merge', [`${SIDE}; ${OWN_COMMIT}`, 'git merge -q --no-edit side']],
  ['a rebase of earlier commits', [`${SIDE}; ${OWN_COMMIT}`, later('git rebase -q side')]],
  ['a reset', [SIDE, 'git reset -q --hard side']],
  ['a clone', ['', 'git clone -q . copy']],
  ['what a sparse checkout leaves out', ['git sparse-checkout set docs', 'touch debug.log']],
])('it leaves out %s', (_, scripts) => {
  expect(writtenBy(scripts)).toEqual([]);
});

test('outside git it goes by the times alone', () => {
  const scripts = ['', 'echo x >src/a.js; mkdir node_modules; touch node_modules/x', 'echo x >src/b.js'];
  expect(writtenBy(scripts, { git: false })).toEqual(['src/a.js']);
});
