import { locateChecks } from '../runners/locate.js';
import { newStep } from '../runners/step.js';
import { readSummary } from '../runners/summaries/index.js';
import type { Check, LocatedCheck, RunnerContext } from '../runners/types.js';
import { parseCommandLine } from '../shell/parse.js';
import { quoteAll } from '../shell/quote.js';
import type { SimpleCommand } from '../shell/types.js';
import { plain } from '../text/plain.js';
import { resolvePath } from './paths.js';

// Live, the definitions of tasks and commit hooks are read. In replay only their output tells what they held.

const COMMIT = 'git commit';
/** How npm, bun, yarn and mise show a script before they run it. */
const ECHOED_COMMAND = /^(?:\[[\w:.-]{1,60}\] )?[$>] ([a-z][^\n]{2,300})$/gm;
const MOST_ECHOES = 30;

/** A commit, as a task that may turn out to have run checks. */
export function commitAt(site: SimpleCommand, cwd: string): LocatedCheck | undefined {
  const argv = site.words.map(({ value }) => value);
  if (argv.slice(0, 2).join(' ') !== COMMIT) return undefined;
  const directory = resolvePath(cwd, site.directory ?? '');
  const steps = [newStep(COMMIT, directory, { unresolved: true })];
  const check = { command: quoteAll(argv), categories: [], steps, hasOtherWork: true };
  return { check, site, directory, nested: false, decisive: site.decisive, certain: site.certain };
}

/** For a task whose name says nothing, the check that its output shows it to be, if it shows any. */
export function revealedCheck(
  { check, directory }: LocatedCheck,
  output: string,
  context: RunnerContext,
): Check | undefined {
  if (check.categories.length > 0) return undefined;
  const echoed = new Set([...plain(output).matchAll(ECHOED_COMMAND)].map(([, command = '']) => command));
  const shown = [...echoed]
    .slice(0, MOST_ECHOES)
    .flatMap((command) => locateChecks(parseCommandLine(command), { ...context, cwd: directory }))
    .flatMap((located) => located.check.steps)
    .filter(({ categories }) => categories.length > 0);
  const hasUnnamedTests = !shown.some(({ categories }) => categories.includes('test')) && readSummary(output)?.counts;
  const unnamed = hasUnnamedTests
    ? [newStep(check.command, directory, { categories: ['test'], unresolved: true })]
    : [];
  if (shown.length + unnamed.length === 0) return undefined;

  // The task itself stays as a step, for whatever ran without a word.
  const steps = [...shown, ...unnamed, ...check.steps];
  return {
    ...check,
    steps,
    categories: [...new Set(steps.flatMap(({ categories }) => categories))],
    hasOtherWork: true,
  };
}
