import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Fingerprint } from '../../src/tree/fingerprint.js';
import { findEntry, formatManifest } from '../../src/tree/manifest.js';
import { takeSnapshot } from '../../src/tree/snapshot.js';
import { makeProject, pause } from './support.js';

const entryOf = (number) => `100644:${number.toString(16).padStart(40, '0')}t`;

test('the search of a manifest finds exactly the paths that are in it', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b', '/', '\xff', 'x'.repeat(70)), minLength: 1 });
  const property = fc.property(fc.uniqueArray(name, { maxLength: 40 }), fc.array(name), (paths, others) => {
    const files = new Map(paths.sort().map((file, index) => [file, entryOf(index)]));
    const manifest = formatManifest(files);
    for (const file of [...paths, ...others]) expect(findEntry(manifest, file)).toBe(files.get(file));
  });
  fc.assert(property, { seed: 1 });
});

test('trees that only arrange the same contents differently share no quarter of a fingerprint', () => {
  const quarters = new Set();
  for (let first = 0; first < 60; first += 1) {
    for (let second = 0; second < 60; second += 1) {
      const files = [first, second].map((content, index) => ({ path: `file${index}`, after: entryOf(content) }));
      for (const quarter of new Fingerprint().apply('', files).toString().match(/.{8}/g)) quarters.add(quarter);
    }
  }
  expect(quarters.size).toBe(60 * 60 * 4);
});

const PATHS = ['a', 'a-b', 'a/b', 'a/b/c', 'a.log', 'out/x', 'src/a.js', 'src/é', 'many/7.txt', 'z'];
const ACTIONS = [
  'mkdir -p $(dirname $p); echo 1 >$p',
  'mkdir -p $(dirname $p); echo 2 >$p',
  'rm -rf $p',
  'mkdir -p $p',
  'test -f $p && chmod +x $p',
  'ln -s nowhere/at-all $p',
  'git add -f $p',
  'git add -A; git commit -qm more',
  'git rm -rqf --cached $p',
  'git reset -q --hard',
  'git update-index --skip-worktree $p',
  'echo $p >.gitignore',
  'echo $p >.git/info/exclude',
];

/** The files as plain git and node:fs see them. */
function contentsOf({ project, sh }) {
  const contents = new Map();
  for (const name of sh('git ls-files -z -co --exclude-standard').split('\0').slice(0, -1)) {
    const file = path.join(project, name);
    try {
      const stats = fs.lstatSync(file);
      contents.set(name, stats.isSymbolicLink() ? 'link' : `${stats.mode & 0o100} ${fs.readFileSync(file)}`);
    } catch {
      // It is missing, or a folder.
    }
  }
  return contents;
}

test.each([false, true])(
  'after any actions, the changes are those that reading every file finds (large: %s)',
  (large) => {
    const project = makeProject({ large });
    project.age();
    const step = fc.tuple(fc.constantFrom(...PATHS), fc.constantFrom(...ACTIONS), fc.boolean());
    const observe = () => ({ taken: takeSnapshot(project.project, project.folders()), contents: contentsOf(project) });
    const states = [observe()];
    for (const [file, action, settles] of fc.sample(step, { seed: 2, numRuns: 100 })) {
      project.sh(`p=${file}; (${action}) || true`);
      if (settles) pause(25);
      const now = observe();
      for (const then of [states[0], states.at(-1)]) {
        const names = new Set([...then.contents.keys(), ...now.contents.keys()]);
        const expected = [...names].filter((name) => then.contents.get(name) !== now.contents.get(name));
        const changed = project.diff(then.taken, now.taken).map((change) => change.path);
        expect(changed, `${file}: ${action}`).toEqual(expected.sort());
      }
      states.push(now);
    }
  },
);
