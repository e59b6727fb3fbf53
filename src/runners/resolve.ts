import { LIMITS } from '../config/limits.js';
import { parseCommandLine } from '../shell/parse.js';
import { quoteAll } from '../shell/quote.js';
import { entryOf, isListed } from './arguments.js';
import { extraStep, ignoringEntry } from './configured.js';
import { within } from './files.js';
import { findLaunch, LAUNCHERS, type Launch, programName } from './launchers.js';
import { mapSteps, merge, NOTHING, onlyWork, type Resolution, withHiddenStatus } from './resolution.js';
import { standingIn } from './script-status.js';
import { modeOfTask, stepsOfTask } from './task-steps.js';
import { TASK_RUNNERS } from './tasks/index.js';
import { hasShellSuffix, projectScript } from './tasks/project-scripts.js';
import type { Action, Place, Script, Task } from './tasks/types.js';
import { toolsOf } from './tools/index.js';
import { isFormatting, matchTools, modeOf, type ToolMatch } from './tools/match.js';
import { toStep } from './tools/scope.js';
import type { RunnerContext } from './types.js';
import { expand, pairsOf, remember, visibleTo } from './variables.js';

export interface Scope extends Place, Pick<RunnerContext, 'config' | 'trace'> {
  depth: number;
  /** The tasks that are being followed, so that a circle is noticed. */
  open: string[];
  /** Shared by all that one call leads to. */
  budget: { actions: number };
}

const HARMLESS = ': . [ cd echo exit export false local popd printf pushd pwd return set shift source trap true unset';
const HOUSEKEEPING =
  'basename cat chmod cp cut date dirname find git grep head ln ls mkdir mktemp mv rimraf rm rmdir sed shx sleep sort ' +
  'tail tee test touch tr wc which';

const MODE_NOTES = { idle: 'only lists or explains: no check', endless: 'watches or serves: no check' };

/** What one program call does, seen through launchers and task definitions. */
export function resolveCall(argv: string[], scope: Scope): Resolution {
  const [word = '', ...args] = argv;
  const program = programName(word);
  if (scope.depth > LIMITS.taskDepth)
    return explained(scope, `${word}: nested too deep to follow`, onlyWork('unknown'));

  const ignoring = ignoringEntry(argv, scope.config);
  if (ignoring) return explained(scope, `${word}: ignoreCommands has "${ignoring}"`, onlyWork('chore'));
  const extra = extraStep(argv, scope.directory, scope.config);
  if (extra) return explained(scope, `${word}: matches an entry of extraRunners`, { steps: [extra], work: [] });
  if (isListed(HARMLESS, word)) return NOTHING;

  const matches = matchTools(program, args);
  if (matches.length > 0) return merge(matches.map((match) => resolveTool(match, scope)));
  const launch = findLaunch(program, args);
  if (launch) return resolveLaunch(program, launch, scope);
  const actions = entryOf(TASK_RUNNERS, program)?.expand(args, scope, program);
  if (actions) return resolveActions(actions, scope);
  if (isFormatting(program, args)) return explained(scope, `${program}: formats without checking`, onlyWork('rewrite'));
  if (isKnown(program))
    return explained(
      scope,
      `${program}: this use of it checks nothing`,
      onlyWork(isListed(HOUSEKEEPING, program) ? 'chore' : 'unknown'),
    );
  if (word.includes('/') || hasShellSuffix(word)) return resolveTask(projectScript(word, args, scope), scope);
  return explained(scope, `${word}: not a known runner`, onlyWork(isListed(HOUSEKEEPING, word) ? 'chore' : 'unknown'));
}

/** The scope of the command that a launcher starts. */
export function launchedScope({ directory = '.', assignments }: Launch, scope: Scope): Scope {
  const variables = new Map([...scope.variables, ...pairsOf(assignments)]);
  return { ...scope, directory: within(scope.directory, directory), variables, depth: scope.depth + 1 };
}

function resolveTool(match: ToolMatch, scope: Scope): Resolution {
  const mode = modeOf(match.tool, match.parsed);
  if (mode !== 'checks') return explained(scope, `${match.runner}: ${MODE_NOTES[mode]}`, onlyWork(mode));
  const steps = [toStep(match, scope.directory)];
  return explained(scope, `${match.runner}: a known ${match.tool.category} runner`, { steps, work: [] });
}

function resolveLaunch(program: string, launch: Launch, scope: Scope): Resolution {
  const { argv, packages } = launch;
  scope.trace?.(scope.depth, `${program}: a launcher, which starts ${quoteAll(argv)}`);
  // `uv run -m pytest` has lost its flag by now, but `uv run test_api.py` needs its interpreter back.
  const interpreted = argv[0]?.endsWith('.py') ? ['python', ...argv] : argv;
  const inner = resolveCall(interpreted, launchedScope(launch, scope));
  return packages.length > 0 ? mapSteps(inner, () => ({ packages })) : inner;
}

function resolveActions(actions: Action[], scope: Scope): Resolution {
  return merge(
    actions.map((action) => {
      if (--scope.budget.actions < 0) return onlyWork('skipped');
      const inner = { ...scope, directory: action.directory };
      if (action.kind === 'task') return resolveTask(action, inner);
      if (action.kind === 'script') return resolveScript(action, inner);
      return resolveCall(action.argv, { ...inner, depth: scope.depth + 1 });
    }),
  );
}

function resolveTask(task: Task, scope: Scope): Resolution {
  const key = `${task.directory} ${task.call} ${task.spansPackages}`;
  if (scope.open.includes(key)) return explained(scope, `${task.call}: calls itself`, NOTHING);
  const definition = scope.depth < LIMITS.taskDepth ? task.read?.() : undefined;
  const isDefined = definition !== undefined && definition.actions.length > 0;
  if (!isDefined && task.mayBeProgram && isKnown(task.name)) {
    const inner = resolveCall([task.name, ...task.args], { ...scope, depth: scope.depth + 1 });
    return task.packages?.length ? mapSteps(inner, () => ({ packages: task.packages })) : inner;
  }
  const mode = modeOfTask(task);
  if (mode !== 'checks') return explained(scope, `${task.call}: ${MODE_NOTES[mode]}`, onlyWork(mode));

  const source = definition
    ? `${isDefined ? 'defined in' : 'not found in'} ${definition.file}`
    : 'no definition was read';
  scope.trace?.(scope.depth, `${task.call}: ${source}`);
  const inner = { ...scope, depth: scope.depth + 1, open: [...scope.open, key] };
  const resolution = stepsOfTask(task, definition && resolveActions(definition.actions, inner));
  const byName = resolution.steps.find((step) => step.unresolved && step.tasks.length === 1);
  if (byName)
    scope.trace?.(inner.depth, `by its name: ${byName.categories.join(', ') || 'perhaps a check, of no known kind'}`);
  return resolution;
}

function resolveScript(script: Script, scope: Scope): Resolution {
  const { commands, broken } = parseCommandLine(script.text, script);
  const variables = new Map(scope.variables);
  const standingOf = standingIn(script);
  const parts = commands.map((site, index) => {
    if (--scope.budget.actions < 0) return onlyWork('skipped');
    remember(variables, site);
    const argv = site.words.flatMap((word) => expand(word, variables, script.args ?? []));
    if (argv.length === 0) return NOTHING;
    const directory = within(script.directory, site.directory ?? '.');
    const found = resolveCall(argv, {
      ...scope,
      directory,
      variables: visibleTo(variables, site),
      depth: scope.depth + 1,
    });
    const standing = found === NOTHING ? 'counts' : standingOf(site, commands[index + 1]);
    if (standing === 'counts') return found;
    // A server that is started in the background, or only in one branch, does not keep the script from ending.
    const work = found.work.filter(({ kind }) => kind !== 'endless' || (site.certain && site.background === 'no'));
    if (found.steps.length === 0)
      return standing === 'hidden' ? withHiddenStatus({ steps: [], work }) : { steps: [], work };
    if (standing === 'hidden') return explained(scope, `  its status is lost in the script`, withHiddenStatus(found));
    return explained(scope, `  the script may not run it, so it is left out`, onlyWork('skipped'));
  });
  const whole = merge(broken ? [...parts, onlyWork('unknown')] : parts);
  return script.ignoresFailure ? withHiddenStatus(whole) : whole;
}

function isKnown(program: string): boolean {
  return toolsOf(program).length > 0 || Object.hasOwn(TASK_RUNNERS, program) || Object.hasOwn(LAUNCHERS, program);
}

function explained(scope: Scope, reason: string, resolution: Resolution): Resolution {
  scope.trace?.(scope.depth, reason);
  return resolution;
}
