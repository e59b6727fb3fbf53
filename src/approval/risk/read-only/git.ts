import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { parseGit } from '../git.js';
import { hasFlag, names, type Options } from '../options.js';
import { followLinks } from '../paths.js';
import type { Call } from '../types.js';
import { always, atMost, either, except, type Form, only, subcommands } from './forms.js';

const GLOBAL_FLAGS = names('-C -P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects --version');
const FILTERS = '--contains --no-contains --merged --no-merged --points-at';
const LISTING = `${FILTERS} -l --list -i --ignore-case --sort= --format= --color --no-color --column --no-column`;
const CONFIG_FLAGS = `--get --get-all --get-regexp -l --list --global --local --system --worktree --show-origin
  --show-scope --name-only --bool --int --type= -z`;

const shows: Form = (args) =>
  except('--output --ext-diff --textconv --filters --help')(args.filter((arg) => arg !== '--text'));
/** With an operand and no flag that makes it a pattern, these commands create a branch or a tag. */
const lists = (options: Options) => options.operands.length === 0 || hasFlag(options, `${FILTERS} -l --list`);

const SUBCOMMANDS = subcommands({
  [`status log show diff diff-tree diff-index diff-files range-diff whatchanged shortlog blame annotate describe
    rev-parse rev-list ls-files ls-tree cat-file show-ref show-branch for-each-ref merge-base name-rev cherry
    count-objects check-ignore check-attr check-ref-format version`]: shows,
  grep: (args) => shows(args) && except('-O --open-files-in-pager')(args),
  branch: only(`${LISTING} -a -r -v --all --remote --remotes --verbose --show-current --abbrev --no-abbrev`, lists),
  tag: either(only(`${LISTING} -n`, lists), (args) => args.length === 1 && /^-n\d+$/.test(args[0] ?? '')),
  stash: subcommands({ 'list show': shows }),
  reflog: (args) => shows(args) && !args.some((arg) => names('expire delete drop write').includes(arg)),
  remote: either(
    only('-v --verbose', atMost(0)),
    subcommands({
      'get-url': always,
      show: only('-n', ({ operands }) => operands.every((name) => /^\w+$/.test(name))),
    }),
  ),
  config: only(CONFIG_FLAGS, (options) => {
    const [first = '', ...rest] = options.operands;
    const getsOne = first.includes('.') && atMost(1)(options);
    return (
      hasFlag(options, '--get --get-all --get-regexp -l --list') ||
      getsOne ||
      (['get', 'list'].includes(first) && rest.length < 2)
    );
  }),
  'worktree sparse-checkout': subcommands({ list: always }),
  bisect: subcommands({ log: always }),
  submodule: subcommands({ status: always }, true),
  notes: subcommands({ 'list show': always }, true),
  'symbolic-ref': only('-q --quiet --short', atMost(1)),
  clean: only('-n --dry-run -d -f -x -X -e=', (options) => hasFlag(options, '-n --dry-run')),
});

export function isReadOnlyGit(call: Call): boolean {
  const { options, subcommand, args, directory } = parseGit(call);
  if (isInBareRepository(directory)) return false;
  if (!options.flags.every(({ name }) => GLOBAL_FLAGS.includes(name))) return false;
  return subcommand === '' ? hasFlag(options, '--version') : SUBCOMMANDS([subcommand, ...args]);
}

/** A clone can bring one along as a folder, with a config that makes any git command start a program. */
function isInBareRepository(directory: string): boolean {
  if (!existsSync(directory)) return false;
  for (let folder = followLinks(directory); folder !== '/'; folder = posix.dirname(folder)) {
    if (existsSync(`${folder}/.git`)) return false;
    if (existsSync(`${folder}/HEAD`) && existsSync(`${folder}/refs`)) return true;
  }
  return false;
}
