import { hasFlag, isListed, parseArguments, valuesOf, type WordList, wordsOf } from '../arguments.js';
import { call, moved } from './actions.js';
import { packageScript, workspaceScript } from './package-scripts.js';
import type { Action, Place, TaskRunner } from './types.js';

const RUN = 'run run-script';
const TEST = 'test t tst';
const NPM_DIRECTORY = '--prefix -C';
const NPM_SELECTORS = '-w --workspace';
const DIRECTORY = '-C --dir --cwd --prefix';
const SELECTORS = '-F --filter --filter-prod';
const VALUES = `${DIRECTORY} ${SELECTORS} --reporter --loglevel --workspace-concurrency --env-file --elide-lines`;
const FOREACH_VALUES = '--include --exclude --from -j --jobs';

/** Commands of pnpm, yarn and bun themselves. Any other word is a script or an installed program. */
const OWN_COMMANDS: WordList =
  'add approve-builds audit bin cache config create dedupe deploy dlx doctor env exec explain fetch global help i import ' +
  'info init install install-test licenses link list ll login logout ls npm outdated pack patch patch-commit plugin pm ' +
  'prune publish rebuild remove repl rm root self-update set setup store uninstall unlink up update upgrade version view ' +
  'whoami why workspaces x';

export const NPM: TaskRunner = {
  triggers: wordsOf(`${RUN} ${TEST}`),
  expand(args, place) {
    // npm takes every flag before `--` for itself.
    const parsed = parseArguments(args, `${NPM_DIRECTORY} ${NPM_SELECTORS} --loglevel --script-shell`);
    const [command, ...operands] = parsed.operands;
    const name = isListed(TEST, command) ? 'test' : isListed(RUN, command) && operands.shift();
    if (!name || hasFlag(parsed, '-h --help')) return undefined;
    const runner = isListed(TEST, command) ? 'npm' : 'npm run';
    const forwarded = [...operands, ...parsed.rest];
    const selectors = valuesOf(parsed, NPM_SELECTORS);
    const here = moved(place, parsed, NPM_DIRECTORY);
    const isWide = selectors.length > 0 || hasFlag(parsed, '--workspaces -ws --ws');
    const found = isWide
      ? workspaceScript(runner, name, forwarded, selectors, here)
      : packageScript(runner, name, forwarded, here);
    // With this flag a missing script exits 0.
    return hasFlag(parsed, '--if-present') && found.read?.()?.actions.length === 0 ? [] : [found];
  },
};

/** pnpm, yarn and bun: `run` is optional, and all that follows the script's name is the script's. */
export const PACKAGE_MANAGER: TaskRunner = {
  triggers: true,
  expand: (args, place, program) => expandScript(args, place, program),
};

/** `chosen`: the packages that an enclosing `yarn workspace` or `yarn workspaces foreach` named. */
function expandScript(args: string[], place: Place, program: string, chosen?: string[]): Action[] | undefined {
  const leading = parseArguments(args, VALUES, 0);
  const hasRun = isListed(RUN, leading.rest[0]);
  const parsed = hasRun ? parseArguments(args, VALUES, 1) : leading;
  const [word, ...rest] = parsed.rest;
  if (word === undefined || hasFlag(parsed, '-h --help -v --version -e --eval --print --watch --hot')) return undefined;
  const here = moved(place, parsed, DIRECTORY);
  if (!chosen && word === 'workspace') return expandScript(rest.slice(1), here, program, rest.slice(0, 1));
  if (!chosen && word === 'workspaces' && isListed('foreach run', rest[0])) {
    const foreach = parseArguments(rest.slice(1), FOREACH_VALUES, 0);
    return expandScript(foreach.rest, here, program, valuesOf(foreach, '--include --from'));
  }
  if (!hasRun && isListed(OWN_COMMANDS, word)) return undefined;
  if (program === 'bun' && /\.[cm]?[jt]sx?$/.test(word)) return [call(['node', word, ...rest], here.directory)];

  const name = isListed(TEST, word) ? 'test' : word;
  const runner = hasRun ? `${program} run` : program;
  const forwarded = rest[0] === '--' ? rest.slice(1) : rest;
  const selectors = [...(chosen ?? []), ...valuesOf(parsed, SELECTORS)];
  const isWide = chosen !== undefined || selectors.length > 0 || hasFlag(parsed, '-r --recursive --workspaces');
  const found = isWide
    ? workspaceScript(runner, name, forwarded, selectors, here)
    : packageScript(runner, name, forwarded, here);
  return [{ ...found, mayBeProgram: true }];
}
