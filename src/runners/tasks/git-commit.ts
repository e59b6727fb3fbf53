import { posix } from 'node:path';
import { quietly } from '../../text/quietly.js';
import { findWorkTree, hooksDirectory } from '../../tree/git-layout.js';
import { hasFlag, hasLetter, parseArguments, valuesOf } from '../arguments.js';
import { NO_FILES, within } from '../files.js';
import { call, moved, script, task } from './actions.js';
import { shellFile } from './project-scripts.js';
import type { Action, Definition, Place, TaskRunner } from './types.js';

const COMMIT_VALUES = '-m --message -F --file -C -c --author --date --fixup --squash --trailer';

/** Hook managers install a script that is long and conditional, but always ends in one call. */
const GENERATED_HOOKS = [
  { mark: 'call_lefthook', argv: ['lefthook', 'run', 'pre-commit'] },
  { mark: 'hook-impl', argv: ['pre-commit', 'run'] },
];

/** `git commit` is a check where its pre-commit hook holds one. */
export const GIT: TaskRunner = {
  triggers: ['commit'],
  expand(args, place) {
    const git = parseArguments(args, '-C -c --git-dir --work-tree', 0);
    if (git.rest[0] !== 'commit' || place.files === NO_FILES) return undefined;
    const commit = parseArguments(git.rest.slice(1), COMMIT_VALUES);
    const isSkipped = hasLetter(commit, 'n') || hasFlag(commit, '--no-veri* --dry-run --short --porcelain -h --help');
    const movesHooks = valuesOf(git, '-c').some((setting) => /^core\.hookspath=/i.test(setting));
    if (isSkipped || movesHooks || hasFlag(git, '--git-dir --work-tree')) return undefined;

    const root = findWorkTree(moved(place, git, '-C').directory);
    const read = () => readHook({ ...place, directory: root });
    return [task('', 'pre-commit', root, { call: 'git commit', needsProof: true, read })];
  },
};

function readHook(place: Place): Definition | undefined {
  const folder = quietly(() => hooksDirectory(place.directory));
  const file = folder && within(folder, 'pre-commit');
  const action = file && place.files.isExecutable(file) ? hookAction(file, place) : undefined;
  // The commit itself can fail after the hook has passed.
  return file && action ? { file, actions: [action, call(['git'], place.directory)] } : undefined;
}

function hookAction(file: string, { files, directory, variables }: Place): Action | undefined {
  // husky 9 points git at `.husky/_`, whose stubs run the files beside that folder.
  const isHuskyStub = file.endsWith('/.husky/_/pre-commit');
  const text = files.read(isHuskyStub ? posix.join(file, '../../pre-commit') : file);
  if (text === undefined) return undefined;
  const generated = GENERATED_HOOKS.find(({ mark }) => text.includes(mark));
  if (generated) return call(generated.argv, directory);
  if (isHuskyStub || text.includes('husky.sh')) {
    return variables.get('HUSKY') === '0' ? undefined : script(text, directory, { errexit: true });
  }
  // git hands a hook without a `#!` line to sh.
  return text.startsWith('#!') ? shellFile(file, text, directory) : script(text, directory);
}
