import { names } from '../options.js';
import { EVERYTHING, LISTED, MAYBE_EMPTY, SOMETHING } from '../unknown.js';

export interface Search {
  /** Stand-ins for what it finds. */
  found: string[];
  /** Tests and actions, without the commands of `-exec`. */
  expression: string[];
  commands: string[][];
}

const LEADING_OPTION = /^-(?:[HLPEXdsx-]|O\d)$/;
const RUNNERS = names('-exec -execdir -ok -okdir');
const NAME_TESTS = names('-name -iname');
const NARROWING_TESTS = names(`-path -ipath -wholename -regex -iregex -lname -empty -size -newer -newermt -mtime -mmin
  -atime -amin -ctime -cmin -user -group -perm -xtype -inum -samefile`);

/** Reads the arguments of `find`. */
export function parseSearch(args: string[]): Search {
  const rest = args.slice(
    Math.max(
      0,
      args.findIndex((arg) => !LEADING_OPTION.test(arg)),
    ),
  );
  const end = rest.findIndex((arg) => /^[-(!]/.test(arg));
  // An empty root is an error, not the start of an absolute path.
  const roots = (end === -1 ? rest : rest.slice(0, end)).map((root) => (root === MAYBE_EMPTY ? SOMETHING : root));
  const expression: string[] = [];
  const commands: string[][] = [];
  let command: string[] | undefined;
  for (const arg of rest.slice(roots.length)) {
    if (command && (arg === ';' || (arg === '+' && command.at(-1) === '{}'))) command = undefined;
    else if (command) command.push(arg);
    else if (RUNNERS.includes(arg)) {
      command = [];
      commands.push(command);
    } else expression.push(arg);
  }
  const endings = selected(expression);
  const found = (roots.length > 0 ? roots : ['.']).flatMap((root) => endings.map((ending) => `${root}/${ending}`));
  return { found, expression, commands };
}

/** What stands below each root for the files that the tests select. */
function selected(expression: string[]): string[] {
  const narrows = (index: number) => {
    const isNegated = ['!', '-not'].includes(expression[index - 1] ?? '');
    return !isNegated && expression[index + 1] !== '*' && expression[index + 2] !== '-prune';
  };
  const isPruned = (index: number) => expression[index + 2] === '-prune' && expression[index + 3] === '-o';
  const wanted = expression.flatMap((arg, index) => {
    const isWanted = narrows(index) || (expression[index + 2] === '-prune' && !isPruned(index));
    return NAME_TESTS.includes(arg) && isWanted ? [`${LISTED}/${expression[index + 1]}`] : [];
  });
  if (wanted.length > 0) return wanted.slice(0, 16);
  const isNarrowed = expression.some((arg, index) => NARROWING_TESTS.includes(arg) && narrows(index));
  return [isNarrowed ? `${LISTED}/${LISTED}` : EVERYTHING];
}
