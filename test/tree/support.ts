import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { diffSnapshots } from '../../src/tree/diff.js';
import { SMALL_TREE_FILES } from '../../src/tree/scan.js';
import { takeSnapshot } from '../../src/tree/snapshot.js';
import { isSnapshot } from '../../src/tree/validate.js';
import { makeSandbox } from '../support/sandbox.js';

const FILES = { 'src/a.js': 'one\n', 'src/b.js': 'two\n', '.gitignore': 'out/\n*.log\n' };

export function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A project whose snapshots are each checked against one that is taken with no cache at all. */
export function makeProject({ files = FILES, git = true, large = false } = {}) {
  const sandbox = makeSandbox({ files, git });
  const cache = path.join(sandbox.store, 'trees');
  for (const name of ['XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL']) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', sandbox.home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });
  if (large) addFiles(sandbox, SMALL_TREE_FILES + 1);

  const folders = (cacheFolder = cache) => ({ cache: cacheFolder, scratch: fs.mkdtempSync(`${sandbox.tmp}/scratch-`) });
  /** Not even root can create a folder below a file. */
  const noCache = path.join(sandbox.write(path.join(sandbox.root, 'file'), ''), 'home/trees');

  /** Waits until the files are old enough for their stamps to be trusted, which is when a cache can be wrong. */
  const snapshot = (root = sandbox.project) => {
    pause(25);
    const taken = JSON.parse(JSON.stringify(takeSnapshot(root, folders())));
    expect(isSnapshot(taken)).toBe(true);
    expect(taken.fingerprint).toBe(takeSnapshot(root, folders(noCache)).fingerprint);
    return taken;
  };
  const diff = (from, to) => diffSnapshots(from, to, cache);
  /** The paths that a script changes. */
  const changedBy = (script, root = sandbox.project) => {
    const before = snapshot(root);
    sandbox.sh(script);
    const after = snapshot(root);
    const paths = diff(before, after).map((change) => change.path);
    expect(before.fingerprint === after.fingerprint).toBe(paths.length === 0);
    return paths;
  };
  /** Builds the cache as if the files were old, so that git's index vouches for them. */
  const age = () => {
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 5000);
    takeSnapshot(sandbox.project, folders());
    clock.mockRestore();
  };
  return { ...sandbox, cache, noCache, folders, snapshot, diff, changedBy, age };
}

export function addFiles({ project }, count, folder = 'many') {
  fs.mkdirSync(path.join(project, folder), { recursive: true });
  for (let index = 0; index < count; index += 1) fs.writeFileSync(path.join(project, folder, `${index}.txt`), '');
}

/** Also reaches the modules that import the function by name. */
export function spyOnFs(name) {
  const spy = vi.spyOn(fs, name);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}
