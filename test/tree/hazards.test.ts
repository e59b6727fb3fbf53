import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeProject } from './support.js';

const LIBRARY = 'git init -q ../lib && (cd ../lib && echo 1 >l.js && git add -A && git commit -qm lib)';
const SUBMODULE = `${LIBRARY}; git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm sub`;
const CONFLICT = `git checkout -qb side; echo side >src/a.js; git commit -qam side
  git checkout -q main; echo main >src/a.js; git commit -qam main; git merge side || true`;
const SAME_SIZE_AND_MTIME = 'cp -p src/a.js ../was; echo ONE >src/a.js; touch -r ../was src/a.js';

/** A setup, then scripts that run in turn, each with the paths that it changes. */
const HAZARDS = {
  'an edit, a new file and a deletion count': [
    '',
    ['echo x >src/a.js; echo x >src/c.js; rm src/b.js', ['src/a.js', 'src/b.js', 'src/c.js']],
  ],
  'staging and committing change nothing': [
    'echo x >src/a.js; echo x >new.js; rm src/b.js',
    ['git add src new.js', []],
    ['git commit -qm more; git rm -q --cached new.js', []],
  ],
  'touching, and editing then reverting, change nothing': [
    '',
    ['touch src/b.js; echo x >src/a.js; git checkout -q src/a.js', []],
  ],
  'the executable bit counts, even where git is told to overlook it': [
    'git config core.fileMode false',
    ['chmod +x src/a.js', ['src/a.js']],
    ['chmod go-r src/b.js', []],
  ],
  'a symlink counts by its target and is not followed': [
    'echo 1 >../outside; ln -s ../outside link; ln -s nowhere dangling',
    ['echo 2 >../outside', []],
    ['ln -sf elsewhere dangling', ['dangling']],
  ],
  'a folder that became a symlink holds no files': [
    '',
    ['mv src ../moved; ln -s ../moved src', ['src', 'src/a.js', 'src/b.js']],
  ],
  'a file may become a folder': ['', ['rm src/a.js; mkdir src/a.js; echo x >src/a.js/x', ['src/a.js', 'src/a.js/x']]],
  'files of a submodule count, and its commits do not': [
    SUBMODULE,
    ['echo 2 >lib/l.js; echo x >lib/new.js', ['lib/l.js', 'lib/new.js']],
    ['git -C lib add -A; git -C lib commit -qm more; git commit -qam bump', []],
    ['git submodule -q deinit -f lib', ['lib/l.js', 'lib/new.js']],
  ],
  'a nested repository counts like any folder': [
    'mkdir inner; echo 1 >inner/x.js',
    ['git init -q inner', []],
    ['echo 2 >inner/x.js', ['inner/x.js']],
    ['rm -rf inner/.git', []],
  ],
  'linked worktrees inside the tree, and the spool, do not count': [
    '',
    ['git worktree add -q .claude/worktrees/one; git worktree add -q trees/two', []],
    ['echo x >.claude/worktrees/half-made; mkdir .git/stalegreen; echo x >.git/stalegreen/run', []],
  ],
  'a conflict counts by the text on the disk': [
    CONFLICT,
    ['echo mended >src/a.js', ['src/a.js']],
    ['git commit -qam merge', []],
  ],
  'a repository needs no first commit': [
    'rm -rf .git; git init -q',
    ['echo x >src/a.js', ['src/a.js']],
    ['git add src; git commit -qm first', []],
  ],
  'line endings count as they are on the disk, under autocrlf too': [
    'git config core.autocrlf true; echo "* text=auto" >.gitattributes; printf "x\\r\\n" >src/a.js',
    ['git commit -qam crlf', []],
    ['printf "x\\n" >src/a.js', ['src/a.js']],
  ],
  'names may hold any character': [
    'mkdir 目录 :odd; echo 1 >目录/é.js; git add 目录',
    ['echo 2 >目录/é.js; echo x >"a b\n\\"c"; echo x >__proto__', ['__proto__', 'a b\n"c', '目录/é.js']],
    ['echo x >:odd/-x', [':odd/-x']],
  ],
  'an edit that keeps the size and mtime counts': [
    'touch -t 202001010000 src/a.js; sleep 1.1',
    [SAME_SIZE_AND_MTIME, ['src/a.js']],
  ],
  'a sparse checkout counts by what is on the disk': [
    'mkdir docs; echo 1 >docs/x; git add docs; git commit -qm docs; git sparse-checkout set --sparse-index src many',
    ['echo x >src/a.js', ['src/a.js']],
    ['git sparse-checkout add docs', ['docs/x']],
  ],
  'assume-unchanged and skip-worktree hide nothing': [
    'git update-index --assume-unchanged src/a.js; git update-index --skip-worktree src/b.js',
    ['echo x >src/a.js; echo x >src/b.js', ['src/a.js', 'src/b.js']],
  ],
  'an ignored file counts only while it is tracked': [
    'mkdir out; echo 1 >out/kept',
    ['echo x >out/other; echo x >debug.log', []],
    ['git add -f out/kept', ['out/kept']],
    ['echo 2 >out/kept', ['out/kept']],
  ],
  'each source of ignore rules is followed as it changes': [
    'touch one two three four; git config --global core.excludesFile "~/rules"',
    ['echo one >>.git/info/exclude', ['one']],
    ['echo two >~/rules', ['two']],
    ['git config --global --unset core.excludesFile; mkdir -p ~/.config/git', ['two']],
    ['echo three >~/.config/git/ignore', ['three']],
    ['echo four >>.gitignore', ['.gitignore', 'four']],
  ],
  'a new file counts in a folder that was empty, or held only ignored files': [
    'mkdir -p empty/deep logs; touch logs/x.log',
    ['touch empty/deep/new', ['empty/deep/new']],
    ['touch logs/new', ['logs/new']],
  ],
  'a folder counts again once its rule is lifted': [
    'mkdir -p src/out env/lib; echo "*" >env/.gitignore; touch env/lib/x',
    ['echo "!out/" >src/.gitignore', ['src/.gitignore']],
    ['touch src/out/new', ['src/out/new']],
    [': >env/.gitignore', ['env/.gitignore', 'env/lib/x']],
  ],
  'a FIFO is no file, and is not opened': ['', ['mkfifo pipe; rm src/a.js; mkfifo src/a.js', ['src/a.js']]],
  'the empty, read-only files that a running sandbox leaves do not count': [
    '',
    ['touch .bashrc empty; chmod 444 .bashrc', ['empty']],
  ],
  'a held index lock is no obstacle': ['touch .git/index.lock', ['echo x >src/a.js', ['src/a.js']]],
};

describe.each([
  ['a small repository', false],
  ['a large repository', true],
])('in %s', (_, large) => {
  function prepare(setup) {
    const project = makeProject({ large });
    project.sh(setup);
    if (large) project.age();
    return project;
  }

  test.each(Object.entries(HAZARDS))('%s', (_title, [setup, ...steps]) => {
    const { changedBy } = prepare(setup);
    for (const [script, paths] of steps) expect(changedBy(script), script).toEqual(paths);
  });

  test('an edit that keeps the size and mtime counts right after the cache was built', () => {
    const { sh, changedBy } = makeProject({ large });
    sh('touch -t 202001010000 src/a.js');
    expect(changedBy(SAME_SIZE_AND_MTIME)).toEqual(['src/a.js']);
  });

  test.runIf(process.platform === 'linux')('names that are not UTF-8 stay distinct', () => {
    const { changedBy } = prepare("mkdir $'d\\xff'; echo 1 >$'d\\xff/\\xfe'");
    expect(changedBy("mv $'d\\xff/\\xfe' $'d\\xff/\\xfd'")).toEqual(['d\ufffd/\ufffd', 'd\ufffd/\ufffd']);
  });

  test.skipIf(process.getuid() === 0)('an unreadable file counts by its size and mtime', () => {
    const { changedBy } = prepare('chmod 200 src/a.js');
    expect(changedBy('true')).toEqual([]);
    expect(changedBy('echo more >>src/a.js')).toEqual(['src/a.js']);
  });

  test('no program that the repository names is run, and nothing in .git is written', () => {
    const { sh, root, write, changedBy } = prepare('');
    const program = write('../program', `#!/bin/sh\ntouch "${root}/ran"\ncat\n`);
    const keys = ['core.fsmonitor', 'filter.x.clean', 'filter.x.process', 'diff.external', 'core.pager'];
    sh(`${keys.map((key) => `git config ${key} "${program}"`).join(';')}; echo "* filter=x" >.gitattributes`);
    const listGit = () => sh('ls -liR .git; cksum .git/index');
    const before = listGit();
    expect(changedBy('touch src/a.js; echo x >src/b.js')).toEqual(['src/b.js']);
    expect(fs.existsSync(`${root}/ran`)).toBe(false);
    expect(listGit()).toBe(before);
  });
});

test('a linked worktree has the fingerprint of its own files', () => {
  const { sh, root, snapshot, changedBy } = makeProject();
  sh('git worktree add -q ../linked');
  expect(snapshot(`${root}/linked`).fingerprint).toBe(snapshot().fingerprint);
  expect(changedBy('echo x >../linked/src/a.js; echo x >src/b.js', `${root}/linked`)).toEqual(['src/a.js']);
});
