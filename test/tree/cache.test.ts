import childProcess from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/config/limits.js';
import { pruneCache } from '../../src/tree/cache.js';
import { diffSnapshots } from '../../src/tree/diff.js';
import { takeSnapshot, warmCache } from '../../src/tree/snapshot.js';
import { addFiles, makeProject, pause, spyOnFs } from './support.js';

const entriesOf = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
const filesOf = (folder) => entriesOf(folder).filter((file) => fs.statSync(file).isFile());
const pathsOf = (changes) => changes.map((change) => change.path);

/** As in a sandbox: the cache can be read, but every write to it fails. */
function forbidWrites(cache) {
  const { writeFileSync } = fs;
  spyOnFs('writeFileSync').mockImplementation((file, ...rest) => {
    if (String(file).startsWith(cache)) throw Object.assign(new Error('read-only'), { code: 'EROFS' });
    writeFileSync(file, ...rest);
  });
}

const DAMAGE = {
  deleted: (file) => fs.rmSync(file),
  emptied: (file) => fs.truncateSync(file),
  'cut in half': (file) => fs.truncateSync(file, fs.statSync(file).size >> 1),
  zeroed: (file) => fs.writeFileSync(file, Buffer.alloc(fs.statSync(file).size)),
  'replaced by other JSON': (file) => fs.writeFileSync(file, 'null'),
};

describe.each([
  ['a small repository', false],
  ['a large repository', true],
])('the cache of %s', (_, large) => {
  test.each(Object.entries(DAMAGE))('heals when any one of its files is %s', (_title, damage) => {
    const { project, cache, write, snapshot, diff, age } = makeProject({ large });
    warmCache(project, cache);
    for (const [round, file] of filesOf(cache).entries()) {
      age();
      pause(10);
      damage(file);
      const before = snapshot();
      write('src/a.js', `round ${round}`);
      expect(pathsOf(diff(before, snapshot())), file).toEqual(['src/a.js']);
    }
  });

  test('keeps snapshots small, and still names the changes after the tree has drifted far', () => {
    const project = makeProject({ large });
    const first = project.snapshot();
    project.write('src/a.js', 'edited');
    const second = project.snapshot();
    addFiles(project, 100, 'more');
    project.write('src/a.js', 'edited again');
    const third = project.snapshot();
    expect(third.parts[0].base).not.toBe(first.parts[0].base);
    expect(JSON.stringify(third).length).toBeLessThan(200);
    expect(project.diff(second, third)).toHaveLength(101);
    expect(project.diff(second, third).at(-1).before).toBe(project.diff(first, second)[0].after);
  });

  test.each(['warm', 'cold'])('serves a sandbox while it is %s and read-only', (temperature) => {
    const { project, cache, folders, write, snapshot, diff } = makeProject({ large });
    if (temperature === 'warm') warmCache(project, cache);
    forbidWrites(cache);
    const shared = folders();
    const before = takeSnapshot(project, shared);
    write('src/b.js', 'written by the run');
    const after = takeSnapshot(project, shared);
    vi.restoreAllMocks();
    fs.rmSync(shared.scratch, { recursive: true });
    expect(pathsOf(diff(before, after))).toEqual(['src/b.js']);
    write('src/a.js', 'edited later');
    expect(pathsOf(diff(after, snapshot()))).toEqual(['src/a.js']);
  });

  test('is private to the user', () => {
    const { project, cache, store } = makeProject({ large });
    warmCache(project, cache);
    expect(filesOf(cache).length).toBeGreaterThan(2);
    expect([store, ...entriesOf(store)].filter((entry) => fs.statSync(entry).mode & 0o077)).toEqual([]);
  });
});

test('a small repository needs no git while only contents and ignored files change', () => {
  const { project, sh, folders, snapshot, diff } = makeProject();
  sh('mkdir out');
  const before = snapshot();
  sh('echo x >src/a.js; echo x >src/draft; mv src/draft src/b.js; touch out/built');
  const spawn = vi.spyOn(childProcess, 'spawnSync');
  expect(pathsOf(diff(before, takeSnapshot(project, folders())))).toEqual(['src/a.js', 'src/b.js']);
  expect(spawn).not.toHaveBeenCalled();
});

test('a large repository reads only the files that were touched', () => {
  const { project, write, folders, age } = makeProject({ large: true });
  age();
  const edited = write('src/a.js', 'edited');
  const open = spyOnFs('openSync');
  takeSnapshot(project, folders());
  expect(open.mock.calls.map(([file]) => String(file)).filter((file) => file.startsWith(project))).toEqual([edited]);
});

test('a huge tree with a cold, read-only cache still has its fingerprint', () => {
  const project = makeProject();
  addFiles(project, LIMITS.snapshotPaths);
  const taken = takeSnapshot(project.project, project.folders(project.noCache));
  expect(Object.keys(taken)).toEqual(['fingerprint']);
  expect(project.diff(taken, takeSnapshot(project.project, project.folders()))).toEqual([]);
  project.write('src/a.js', 'edited');
  expect(project.diff(taken, takeSnapshot(project.project, project.folders()))).toBeUndefined();
});

test('pruning keeps what a recent snapshot needs, and drops the rest', () => {
  const project = makeProject();
  const grow = (folder) => {
    addFiles(project, 50, folder);
    return project.snapshot();
  };
  const [oldest, recent] = [grow('one'), grow('two')];
  pause(30);
  const cutoff = Date.now() - 15;
  const newest = grow('three');
  pruneCache(project.cache, cutoff);
  expect(project.diff(oldest, newest)).toBeUndefined();
  expect(project.diff(recent, newest)).toHaveLength(50);

  pruneCache(project.cache, Date.now() + 1000);
  expect(fs.readdirSync(`${project.cache}/manifests`)).toEqual([]);
  expect(project.snapshot().fingerprint).toBe(newest.fingerprint);
});

test('a snapshot that does not add up gives no list of changes', () => {
  const { write, snapshot, cache } = makeProject();
  const before = snapshot();
  write('src/a.js', 'edited');
  write('src/b.js', 'edited');
  const after = snapshot();
  after.parts[0].delta.pop();
  expect(diffSnapshots(before, after, cache)).toBeUndefined();
});
