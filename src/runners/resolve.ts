import { LIMITS } from '../config/limits.js';
import { quoteAll } from '../shell/quote.js';
import { entryOf, isListed } from './arguments.js';
import { extraStep, ignoringEntry } from './configured.js';
import { findLaunch, LAUNCHERS, programName } from './launchers.js';
import { mapSteps, merge, NOTHING, onlyWork, type Resolution } from './resolution.js';
import { deeper, explained, launchedScope, type Scope } from './scope.js';
import { resolveScript } from './script-body.js';
import { modeOfTask, stepsOfTask } from './task-steps.js';
import { TASK_RUNNERS } from './tasks/index.js';
import { hasShellSuffix, projectScript } from './tasks/project-scripts.js';
import type { Action, Definition, Task } from './tasks/types.js';
import { toolsOf } from './tools/index.js';
import { isFormatting, matchTools, modeOf } from './tools/match.js';
import { toStep } from './tools/scope.js';

interface ProgramCall {
  argv: string[];
  /** The first word as it is written, and as the tables know it. */
  word: string;
  program: string;
  args: string[];
}

type Recogniser = (call: ProgramCall, scope: Scope) => Resolution | undefined;

/** The first that knows a call decides. */
const RECOGNISERS: Recogniser[] = [asConfigured, asTool, asLauncher, asTaskRunner, asProjectScript];

const HARMLESS = ': . [ cd echo exit export local popd printf pushd pwd return set shift source trap true unset';
const HOUSEKEEPING =
  'basename cat chmod cp cut date dirname find git grep head ln ls mkdir mktemp mv rimraf rm rmdir sed shx sleep sort ' +
  'tail tee test touch tr wc which';
const MODE_NOTES = {
  idle: 'only lists or explains, so it is no check',
  service: 'starts something, so it is no check',
  endless: 'watches or serves, so it is no check',
};

/** What one program call does, seen through launchers and task definitions. */
export function resolveCall(argv: string[], scope: Scope): Resolution {
  const [word = '', ...args] = argv;
  if (scope.depth > LIMITS.taskDepth) return explained(scope, `${word}: too deep to follow`, onlyWork('unknown'));
  const call = { argv, word, program: programName(word), args };
  for (const recognise of RECOGNISERS) {
    const resolution = recognise(call, scope);
    if (resolution) return resolution;
  }
  return asOtherWork(call, scope);
}

function asConfigured({ argv, word }: ProgramCall, scope: Scope): Resolution | undefined {
  const ignoring = ignoringEntry(argv, scope.config);
  if (ignoring) return explained(scope, `${word}: ignoreCommands has "${ignoring}"`, onlyWork('ignored'));
  const step = extraStep(argv, scope.directory, scope.config);
  return step && explained(scope, `${word}: matches an entry of extraRunners`, { steps: [step], work: [] });
}

function asTool({ program, args }: ProgramCall, scope: Scope): Resolution | undefined {
  const parts = matchTools(program, args).map((match) => {
    const mode = modeOf(match.tool, match.parsed);
    if (mode !== 'checks') return explained(scope, `${match.runner}: ${MODE_NOTES[mode]}`, onlyWork(mode));
    const steps = [toStep(match, scope)];
    return explained(scope, `${match.runner}: a known ${match.tool.category} runner`, { steps, work: [] });
  });
  return parts.length > 0 ? merge(parts) : undefined;
}

function asLauncher({ program, args }: ProgramCall, scope: Scope): Resolution | undefined {
  const launch = findLaunch(program, args);
  if (!launch) return undefined;
  scope.trace?.(scope.depth, `${program}: a launcher, which starts ${quoteAll(launch.argv)}`);
  // `uv run test_api.py` and `coverage run manage.py test` stand in for Python.
  const argv = launch.argv[0]?.endsWith('.py') ? ['python', ...launch.argv] : launch.argv;
  return limitedTo(launch.packages, resolveCall(argv, launchedScope(launch, scope)));
}

function asTaskRunner({ program, args }: ProgramCall, scope: Scope): Resolution | undefined {
  const actions = entryOf(TASK_RUNNERS, program)?.expand(args, scope, program);
  return actions && resolveActions(actions, scope);
}

function asProjectScript({ word, program, args }: ProgramCall, scope: Scope): Resolution | undefined {
  const isFile = word.includes('/') || hasShellSuffix(word);
  return isFile && !isKnown(program) ? resolveTask(projectScript(word, args, scope), scope) : undefined;
}

function asOtherWork({ word, program, args }: ProgramCall, scope: Scope): Resolution {
  const reason = `${word}: ${isKnown(program) ? 'this use of it checks nothing' : 'not a known runner'}`;
  if (isListed(HARMLESS, word)) return explained(scope, reason, NOTHING);
  if (isFormatting(program, args)) return explained(scope, `${word}: formats without checking`, onlyWork('rewrite'));
  return explained(scope, reason, onlyWork(isListed(HOUSEKEEPING, program) ? 'chore' : 'unknown'));
}

function resolveActions(actions: Action[], outer: Scope): Resolution {
  const parts = actions.map((action) => {
    if (--outer.budget.actions < 0) return onlyWork('skipped');
    const scope = { ...outer, directory: action.directory };
    if (action.kind === 'task') return resolveTask(action, scope);
    if (action.kind === 'script') return resolveScript(action, scope, resolveCall);
    return resolveCall(action.argv, scope);
  });
  return merge(parts);
}

function resolveTask(task: Task, scope: Scope): Resolution {
  const key = `${task.directory} ${task.call} ${task.spansPackages}`;
  if (scope.open.includes(key)) return explained(scope, `${task.call}: calls itself`, NOTHING);
  const definition = scope.depth < LIMITS.taskDepth ? task.read?.() : undefined;
  if (task.mayBeProgram && !definition?.actions.length && isKnown(task.name)) {
    const asProgram = resolveCall([task.name, ...task.args], scope);
    // A bare `pnpm coverage` is a script, though a program has that name too.
    if (asProgram.steps.length > 0 || task.args.length > 0) return limitedTo(task.packages ?? [], asProgram);
  }
  const mode = modeOfTask(task);
  if (mode !== 'checks') return explained(scope, `${task.call}: ${MODE_NOTES[mode]}`, onlyWork(mode));

  scope.trace?.(scope.depth, `${task.call}: ${sourceOf(definition)}`);
  const inner = deeper({ ...scope, open: [...scope.open, key] });
  const resolution = stepsOfTask(task, definition && resolveActions(definition.actions, inner));
  const byName = resolution.steps.find((step) => step.unresolved && step.tasks.length === 1);
  if (!byName) return resolution;
  return explained(inner, `by its name: ${byName.categories.join(', ') || 'perhaps a check'}`, resolution);
}

function sourceOf(definition: Definition | undefined): string {
  if (!definition) return 'no definition was read';
  return `${definition.actions.length > 0 ? 'defined in' : 'not found in'} ${definition.file}`;
}

function limitedTo(packages: string[], resolution: Resolution): Resolution {
  return packages.length > 0 ? mapSteps(resolution, () => ({ packages })) : resolution;
}

function isKnown(program: string): boolean {
  return toolsOf(program).length > 0 || Object.hasOwn(TASK_RUNNERS, program) || Object.hasOwn(LAUNCHERS, program);
}
