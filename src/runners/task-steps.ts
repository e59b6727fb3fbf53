import { hasFlag } from './arguments.js';
import { type Meaning, meaningOf, suiteIn } from './names.js';
import { does, mapSteps, NOTHING, onlyWork, type Resolution } from './resolution.js';
import { newStep, STAGED_FILES } from './step.js';
import type { Task } from './tasks/types.js';
import { type Mode, modeOf, readArguments } from './tools/match.js';
import { scopeOf } from './tools/scope.js';
import type { Tool } from './tools/types.js';
import type { Category, Step } from './types.js';

/** How to read the arguments of a task whose runner is not known: by what runners have in common. */
const ANY_RUNNER: Tool = {
  category: 'test',
  values:
    '-c --config --reporter --format --timeout -timeout --maxWorkers --workers --max-warnings -j --jobs -n --pool ' +
    '--mode --env --tb --cov --target --features -tags --ext --outDir --output -o',
  filters: '-t -k -g -m -run --grep --testNamePattern --testPathPattern --testPathPatterns --testFile --spec --tests',
  packages: '--filter -F -p --package --project --workspace',
  idle: '--list --listTests --collect-only --dry-run',
  endless: '--ui',
};
const WRITING_FLAGS = '--fix --write -u --update --updateSnapshot';
const NARROWING_SETTING = /^(?:\w*(?:TESTS?|FILES?|SPEC|FILTER|PATTERN|RUN|PKG|ARGS)|[TK])=/i;

/** Whether its name or the caller's arguments make a task something other than a check: `npm test -- --watch`. */
export function modeOfTask({ name, args }: Task): Mode | 'service' {
  const { kind } = meaningOf(name);
  return kind === 'endless' || kind === 'service' ? kind : modeOf(ANY_RUNNER, readArguments(ANY_RUNNER, args));
}

/** Joins what a task's definition holds with what its name promises. `body` is undefined if it was not read. */
export function stepsOfTask(task: Task, body: Resolution | undefined): Resolution {
  // `npm run format -- --check` is `format:check`.
  const meaning = meaningOf(task.args.includes('--check') ? `${task.name}:check` : task.name);
  if (body && does(body, 'endless')) return onlyWork('endless');
  const own = mapSteps(body ?? NOTHING, (step) => scopeWithin(task, meaning, step));
  const whole = task.needsProof ? provenPart(own) : withPromisedSteps(task, meaning, own, body === undefined);
  if (whole.steps.length === 0) return withoutSteps(meaning, body && whole);
  const rewrites = task.rewrites || (meaning.writes && !task.needsProof) || does(whole, 'rewrite');
  return mapSteps(whole, (step) => ({
    tasks: [task.name, ...step.tasks],
    directory: task.spansPackages ? task.directory : step.directory,
    packages: task.packages?.length ? task.packages : step.packages,
    filters: [...(task.filters ?? []), ...step.filters],
    writes: step.writes || rewrites,
  }));
}

/** A step whose status is lost proves nothing here, and would only mask an earlier run of it. */
function provenPart({ steps, work }: Resolution): Resolution {
  return { steps: steps.filter(({ decisive }) => decisive), work };
}

function withoutSteps(meaning: Meaning, body: Resolution | undefined): Resolution {
  if (meaning.writes) return onlyWork('rewrite');
  return body ?? onlyWork(meaning.kind === 'chore' ? 'chore' : 'unknown');
}

/** Limits in a task's definition are the task's own. They only tell its tests from those of its siblings. */
function scopeWithin(task: Task, meaning: Meaning, step: Step): Partial<Step> {
  const given = new Set([STAGED_FILES, ...task.args]);
  const isFromCaller = (limit: string) => given.has(limit) || task.args.some((word) => word.includes(limit));
  const filters = step.filters.filter(isFromCaller);
  const isPlain = meaning.qualifier === undefined && meaning.suite === undefined;
  const packages = isPlain && step.tasks.length === 0 ? step.packages.filter(isFromCaller) : step.packages;
  const ownSuite = filters.length < step.filters.length ? meaning.qualifier : undefined;
  // What the project's own `test` runs is its whole suite, whatever the tasks on the way are called.
  const innerSuite = isPlain && meaning.categories.includes('test') ? suiteIn(step.suite ?? '') : step.suite;
  const suite = step.categories.includes('test') ? (meaning.suite ?? innerSuite ?? ownSuite) : undefined;
  return { filters, packages, suite };
}

function withPromisedSteps(task: Task, meaning: Meaning, body: Resolution, isUnread: boolean): Resolution {
  const found = new Set(body.steps.flatMap(({ categories }) => categories));
  const isSilent = meaning.categories.length === 0;
  const promised = task.presumed && isSilent && found.size === 0 ? [task.presumed] : meaning.categories;
  const missing = promised.filter((category) => !found.has(category));
  if (missing.length > 0) return withCategories(body, stepByName(task, meaning, missing));
  const mayHoldMore = isUnread ? meaning.kind === 'unclear' : isSilent && does(body, 'skipped');
  return mayHoldMore ? { ...body, steps: [...body.steps, stepByName(task, meaning, [])] } : body;
}

/** Backs the categories of `named`, which the task's name promises and none of its runners has. */
function withCategories(body: Resolution, named: Step): Resolution {
  const known = body.steps.filter(({ categories }) => categories.length > 0);
  const unknown = [
    ...body.work.filter(({ kind }) => kind === 'unknown' || kind === 'skipped'),
    ...body.steps.filter(({ categories }) => categories.length === 0),
  ];
  if (unknown.length === 0 && known.length === 0 && does(body, 'idle', 'ignored')) return body;
  const last = known.at(-1);
  if (last && unknown.length === 0) {
    // `"build": "tsc"`: the runner that is there does what the name says.
    return mapSteps(body, (step) => (step === last ? { categories: [...step.categories, ...named.categories] } : {}));
  }
  // The name's step stands for the programs that were not recognised.
  const decisive = unknown.length === 0 || unknown.some((part) => part.decisive);
  const work = known.length === 0 ? [] : body.work.filter((part) => !unknown.includes(part));
  return { steps: [...known, { ...named, decisive }], work };
}

function stepByName(task: Task, meaning: Meaning, categories: Category[]): Step {
  const words = task.args.flatMap((word) => {
    if (!/^\w+=/.test(word)) return word === 'run' ? [] : word;
    return NARROWING_SETTING.test(word) ? word.slice(word.indexOf('=') + 1).split(' ') : [];
  });
  const parsed = readArguments(ANY_RUNNER, words);
  return newStep(task.call, task.directory, {
    categories,
    ...scopeOf(ANY_RUNNER, parsed, task.directory),
    suite: categories.includes('test') && !task.presumed ? (meaning.suite ?? meaning.qualifier) : undefined,
    writes: categories.includes('build') || hasFlag(parsed, WRITING_FLAGS),
    readsProse: meaning.readsProse,
    unresolved: true,
  });
}
