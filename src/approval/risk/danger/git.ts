import { existsSync } from 'node:fs';
import { type GitCall, parseGit } from '../git.js';
import { byName, hasFlag, type Options, parseOptions } from '../options.js';
import { resolvePath } from '../paths.js';
import type { Rule } from './files.js';

interface GitRule {
  valued?: string;
  applies(options: Options, git: GitCall): boolean;
  reason: string;
}

const DISCARDS = 'discards uncommitted changes';
const FORGETS = 'destroys the means to recover lost commits';
const FORCE = '-f --force';
const DRY_RUN = '-n --dry-run';
const EXPIRES_NOW = /^--(?:prune|expire(?:-unreachable)?)=(?:now|all)$/;
/** No branch can be named so. */
const PATHSPEC = /^[.:/]|[*?]|\/$/;

const RULES = byName<GitRule>({
  reset: { applies: (options) => hasFlag(options, '--hard'), reason: DISCARDS },
  checkout: { valued: '-b -B -U --orphan --conflict --unified', applies: checkoutDiscards, reason: DISCARDS },
  switch: { valued: '-c -C', applies: (options) => hasFlag(options, `${FORCE} --discard-changes`), reason: DISCARDS },
  restore: {
    valued: '-s --source',
    applies: (options) => hasFlag(options, '-W --worktree') || !hasFlag(options, '-S --staged -p --patch'),
    reason: DISCARDS,
  },
  'checkout-index': {
    applies: (options) => hasFlag(options, FORCE) && !hasFlag(options, '--prefix'),
    reason: DISCARDS,
  },
  'read-tree': { applies: (options) => hasFlag(options, '--reset') && hasFlag(options, '-u'), reason: DISCARDS },
  rm: {
    applies: (options) =>
      hasFlag(options, FORCE) &&
      !hasFlag(options, `${DRY_RUN} --cached`) &&
      options.operands.some((path) => /^[.*]\/?$/.test(path)),
    reason: DISCARDS,
  },
  'worktree submodule': {
    applies: (options) => ['remove', 'deinit'].includes(options.operands[0] ?? '') && hasFlag(options, FORCE),
    reason: DISCARDS,
  },
  clean: {
    valued: '-e --exclude',
    applies: (options, git) => {
      const isForced =
        hasFlag(options, FORCE) || git.options.flags.some(({ value }) => /requireforce/i.test(value ?? ''));
      return isForced && !hasFlag(options, `${DRY_RUN} -i --interactive`);
    },
    reason: 'deletes untracked files',
  },
  stash: {
    valued: '-m',
    applies: ({ operands: [verb] }) => verb === 'drop' || verb === 'clear',
    reason: 'discards stashed work',
  },
  branch: {
    applies: (options) => hasFlag(options, '-D') || (hasFlag(options, '-d --delete') && hasFlag(options, FORCE)),
    reason: 'deletes a branch whether or not it is merged',
  },
  push: { valued: '-o --push-option', applies: pushOverwrites, reason: 'overwrites history on the remote' },
  'reflog gc prune': {
    applies: (_, { args }) => args.some((arg) => EXPIRES_NOW.test(arg)) && !args.includes('--dry-run'),
    reason: FORGETS,
  },
  'update-ref': {
    applies: (options) => hasFlag(options, '-d') && /^(?:HEAD$|refs\/heads\/)/.test(options.operands[0] ?? ''),
    reason: 'deletes a branch whether or not it is merged',
  },
  'filter-branch filter-repo': {
    applies: (options) => !hasFlag(options, '--analyze --dry-run'),
    reason: 'rewrites all history',
  },
});

export const gitRule: Rule = (call) => {
  const dashed = call.program.split(/^git-/).slice(1);
  const git = parseGit({ ...call, args: [...dashed, ...call.args] });
  const rule = RULES.get(git.subcommand);
  const options = parseOptions(git.args, rule?.valued);
  return rule?.applies(options, git) && !hasFlag(options, '-h --help') ? rule.reason : undefined;
};

function checkoutDiscards(options: Options, { args, directory }: GitCall): boolean {
  if (hasFlag(options, `${FORCE} --pathspec-from-file`)) return true;
  if (hasFlag(options, '-b -B --orphan -p --patch --ours --theirs -t --track --detach')) return false;
  const [first, second] = options.operands;
  if (first === undefined) return false;
  if (second !== undefined || args.slice(0, -1).includes('--') || PATHSPEC.test(first)) return true;
  // A folder often shares its name with a branch, which git prefers.
  return /\.\w+$/.test(first) && existsSync(resolvePath(directory, first));
}

function pushOverwrites(options: Options): boolean {
  if (hasFlag(options, DRY_RUN)) return false;
  const deleted = options.operands.slice(1).filter((ref) => hasFlag(options, '-d --delete') || ref.startsWith(':'));
  if (deleted.some((ref) => /^:?(?:refs\/heads\/)?(?:main|master)$/.test(ref))) return true;
  return (
    hasFlag(options, `${FORCE} --force-with-lease --mirror`) || options.operands.some((ref) => ref.startsWith('+'))
  );
}
