import assert from 'node:assert';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/config/limits.js';
import { readVersion } from '../../src/tree/objects.js';
import { takeSnapshot, warmCache } from '../../src/tree/snapshot.js';
import { isSnapshot } from '../../src/tree/validate.js';
import { addFiles, makeProject, spyOnFs } from './support.js';

test('a change says what the file was, what it is, and whether git tracks it', () => {
  const { project, sh, snapshot, diff } = makeProject();
  const before = snapshot();
  sh('echo new >new.js; echo edited >src/a.js; rm src/b.js');
  const [created, edited, deleted] = diff(before, snapshot());
  expect(created).toEqual({ path: 'new.js', after: expect.any(String), tracked: false });
  expect(deleted).toEqual({ path: 'src/b.js', before: expect.any(String), tracked: true });
  expect(readVersion(project, edited.before)).toBe('one\n');
  expect(readVersion(project, edited.after)).toBeUndefined();
  expect(readVersion(project, '100644:--help')).toBeUndefined();
});

test('a file that was staged after it appeared counts as tracked', () => {
  const { sh, snapshot, diff } = makeProject();
  const before = snapshot();
  sh('echo new >new.js');
  snapshot();
  sh('git add new.js');
  expect(diff(before, snapshot())).toMatchObject([{ path: 'new.js', tracked: true }]);
});

test('two files that swap their contents both count', () => {
  const { changedBy } = makeProject();
  expect(changedBy('cd src; mv a.js c; mv b.js a.js; mv c b.js')).toEqual(['src/a.js', 'src/b.js']);
});

test('the variables of a git hook do not lead it astray', () => {
  const { root, sh, snapshot } = makeProject();
  sh('git init -q ../other; mkdir out; touch out/kept; git add -f out/kept');
  const expected = snapshot().fingerprint;
  vi.stubEnv('GIT_DIR', `${root}/other/.git`);
  vi.stubEnv('GIT_INDEX_FILE', `${root}/other/.git/index`);
  vi.stubEnv('GIT_CONFIG_COUNT', 'nonsense');
  expect(snapshot().fingerprint).toBe(expected);
});

test('a recorder with another PATH and HOME sees the files that the hook sees', () => {
  const { project, cache, tmp, sh, folders } = makeProject();
  sh('mkdir -p ~/.config/git; echo notes >~/.config/git/ignore; touch notes debug.log');
  warmCache(project, cache);
  const expected = takeSnapshot(project, folders()).fingerprint;
  sh('touch other.log');
  vi.stubEnv('HOME', tmp);
  vi.stubEnv('PATH', tmp);
  expect(takeSnapshot(project, folders()).fingerprint).toBe(expected);
});

test('a `git` in the repository is not found through a relative PATH', () => {
  const { root, write, snapshot } = makeProject();
  write('git', `#!/bin/sh\ntouch "${root}/ran"\n`);
  vi.stubEnv('PATH', `.::${process.env.PATH}`);
  snapshot();
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});

test('a partial clone fetches nothing', () => {
  const { project, root, sh, write } = makeProject();
  const program = write('../program', `#!/bin/sh\ntouch "${root}/ran"\n`);
  sh(`git remote add origin "${root}/none"; git config remote.origin.promisor true
    git config remote.origin.uploadpack "${program}"`);
  expect(readVersion(project, `100644:${'1'.repeat(40)}`)).toBeUndefined();
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});

test('a file that vanishes just as it is opened is a deleted file', () => {
  const { project, folders, snapshot } = makeProject();
  const { openSync } = fs;
  spyOnFs('openSync').mockImplementation((file, ...rest) => {
    if (file === `${project}/src/a.js`) fs.rmSync(file);
    return openSync(file, ...rest);
  });
  const taken = takeSnapshot(project, folders());
  expect(fs.existsSync(`${project}/src/a.js`)).toBe(false);
  expect(taken.fingerprint).toBe(snapshot().fingerprint);
});

test.each([
  ['forbids a look at', () => assert.fail(Object.assign(new Error('denied'), { code: 'EPERM' }))],
  ['mounts /dev/null over', () => fs.statSync('/dev/null')],
])('a file that a sandbox %s is as it was last seen', (_, look) => {
  const { project, write, folders, snapshot } = makeProject();
  snapshot();
  const hidden = write('src/a.js', 'secret');
  const outside = snapshot();
  const { lstatSync } = fs;
  spyOnFs('lstatSync').mockImplementation((file, ...rest) => (file === hidden ? look() : lstatSync(file, ...rest)));
  expect(takeSnapshot(project, folders()).fingerprint).toBe(outside.fingerprint);
});

test('a folder that a sandbox mounts an empty one over is as it was last seen, unlike one that was emptied', () => {
  const { project, sh, folders, snapshot, diff } = makeProject();
  const outside = snapshot();
  sh('rm src/*');
  const { lstatSync } = fs;
  const mount = spyOnFs('lstatSync').mockImplementation((file, ...rest) => {
    const stats = lstatSync(file, ...rest);
    return file === `${project}/src` ? Object.assign(stats, { dev: stats.dev + 1 }) : stats;
  });
  expect(takeSnapshot(project, folders()).fingerprint).toBe(outside.fingerprint);
  mount.mockRestore();
  expect(diff(outside, snapshot())).toHaveLength(2);
});

test("stalegreen's own home does not count when it lies in the tree", () => {
  const { home, sh, folders } = makeProject();
  sh('git init -q ~');
  const before = takeSnapshot(home, folders());
  sh('echo x >~/.stalegreen/receipt');
  expect(takeSnapshot(home, folders()).fingerprint).toBe(before.fingerprint);
});

test('it throws, naming the cause, when the repository is broken or gone', () => {
  const { project, cache, write, folders } = makeProject();
  write('.git/index', 'garbage');
  expect(() => takeSnapshot(project, folders())).toThrow(/git ls-files failed .*index/s);
  expect(() => warmCache(project, cache)).not.toThrow();
  expect(() => takeSnapshot(`${project}/gone`, folders())).toThrow('is not a folder');
});

describe('outside git', () => {
  test('edits, new files and deletions count, and none is tracked', () => {
    const { sh, snapshot, diff } = makeProject({ git: false });
    const before = snapshot();
    sh('echo x >src/a.js; mkdir lib; echo x >lib/new.js; rm src/b.js');
    expect(diff(before, snapshot()).map(({ path, tracked }) => [path, tracked])).toEqual([
      ['lib/new.js', false],
      ['src/a.js', false],
      ['src/b.js', false],
    ]);
  });

  test('dependencies, virtualenvs and what .gitignore names do not count', () => {
    const { changedBy } = makeProject({ git: false });
    const script = `mkdir -p src/node_modules/x env/lib target out
      touch src/node_modules/x/i.js env/pyvenv.cfg env/lib/x.py target/CACHEDIR.TAG target/app out/x debug.log`;
    expect(changedBy(script)).toEqual([]);
    expect(changedBy('echo out/ >.gitignore')).toEqual(['.gitignore', 'debug.log']);
  });

  test('`git init` changes nothing', () => {
    expect(makeProject({ git: false }).changedBy('git init -q; git add -A')).toEqual([]);
  });

  test('a repository is walked when git is not installed', () => {
    const { tmp, changedBy } = makeProject();
    vi.stubEnv('PATH', tmp);
    expect(changedBy('echo x >src/a.js; git commit -qam more')).toEqual(['src/a.js']);
  });

  test('a folder too large to be a project is refused', () => {
    const project = makeProject({ git: false, files: { video: '' } });
    fs.truncateSync(`${project.project}/video`, LIMITS.bytesOutsideGit + 1);
    expect(project.snapshot).toThrow('not a git repository, and it holds more than 2 GiB');
    addFiles(project, LIMITS.pathsOutsideGit);
    expect(project.snapshot).toThrow('not a git repository, and it holds more than 20000 files');
  });
});

describe('isSnapshot', () => {
  const fingerprint = 'a'.repeat(32);
  const after = `100644:${'b'.repeat(40)}t`;
  const withPart = (part) => ({ fingerprint, parts: [{ prefix: '', delta: [], ...part }] });

  test('accepts a well-formed snapshot', () => {
    expect(isSnapshot(withPart({ prefix: 'lib/', delta: [{ path: 'a/b', after }] }))).toBe(true);
  });

  test.each([
    ['null', null],
    ['an array', []],
    ['a fingerprint that is not hex', { fingerprint: '../x' }],
    ['an unknown key', { fingerprint, more: 1 }],
    ['parts that are not a list', { fingerprint, parts: {} }],
    ['a base that is a path', withPart({ base: '../../config.json' })],
    ['a prefix that leaves the tree', withPart({ prefix: '../' })],
    ['an absolute path', withPart({ delta: [{ path: '/x', after }] })],
    ['a path that leaves the tree', withPart({ delta: [{ path: 'a/../../x', after }] })],
    ['characters that would become dots as bytes', withPart({ delta: [{ path: '\u012e\u012e/x', after }] })],
    ['a malformed entry', withPart({ delta: [{ path: 'x', after: '--help' }] })],
  ])('refuses %s', (_, value) => {
    expect(isSnapshot(value)).toBe(false);
  });
});
