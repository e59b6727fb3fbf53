import { basename, relative } from 'node:path';
import { type Claim, COMMIT_HOOK, FORMATTING } from '../claims/types.js';
import { toolsOf } from '../runners/tools/index.js';
import type { Category } from '../runners/types.js';
import { covers, testFilesOf } from './coverage.js';
import { isCommit, isFormatter, mentions, suiteNamed, wordsOf } from './names.js';
import { ranOtherPackages } from './packages.js';
import { hasTestFileName, isWithin } from './paths.js';
import type { Run, Witness } from './runs.js';
import type { Evidence } from './types.js';

/** The runs that one part of a claim is about. */
export interface Selection {
  runs: Witness[];
  /** `vague`: the claim is about some of these runs and does not say which. */
  reach: 'everything' | 'named' | 'unstated' | 'vague';
}

const HOOK_MANAGERS = 'pre-commit prek lefthook lint-staged hk'.split(' ');
/** Tools that run other tools, so that a claim may name one that no step does. */
const UMBRELLAS = [...HOOK_MANAGERS, ...'trunk golangci-lint tox nox gradle mvn cmake'.split(' ')];
const TOOL_ALIASES = new Map([['rustfmt', 'fmt']]);
/** Words of a command that do not change which check it is. */
const LAUNCH_WORDS = new Set('run exec npx bunx uv poetry python python3 env time timeout rtk'.split(' '));

/** Each selection must be backed: "ruff and mypy" and "unit and e2e tests" give two. */
export function selectRuns(
  claim: Claim,
  category: Category | undefined,
  runs: Witness[],
  evidence: Evidence,
): Selection[] {
  const named = (matched: Witness[]): Selection => {
    const isWider = (run: Witness) => run.result === 'passed' && matched.some((one) => covers(run, one, category));
    return { runs: runs.filter((run) => matched.includes(run) || isWider(run)), reach: 'named' };
  };
  const isAbout = (subject: string) => (run: Run) => mentions(scopeWords(run, evidence.workTree), subject);

  const quoted = runsOfCommand(claim.command, runs);
  if (quoted.length > 0) {
    const narrowed = quoted.filter((run) => claim.subjects.every((subject) => isAbout(subject)(run)));
    return [named(narrowed.length > 0 ? narrowed : quoted)];
  }
  const groups = claim.tools.length > 0 ? claim.tools.map((tool) => runsOfTool(tool, runs, category)) : [runs];
  const subjects = [...claim.subjects, ...subjectsOfCommand(claim.command)];

  return groups.flatMap((group): Selection[] => {
    if (subjects.length === 0) return [{ runs: group, reach: REACH_OF_SCOPE[claim.scope] }];
    const aboutAll = group.filter((run) => subjects.every((subject) => isAbout(subject)(run)));
    if (aboutAll.length > 0) return [named(aboutAll)];
    return subjects.map((subject) => {
      const matched = group.filter(isAbout(subject));
      if (matched.length > 0) return named(matched);
      const mayHold = (run: Run) => !plainlyExcludes(run, subject) && !ranOtherPackages(run, subject, evidence);
      return { runs: group.filter(mayHold), reach: 'vague' };
    });
  });
}

const REACH_OF_SCOPE = { all: 'everything', unstated: 'unstated', some: 'vague' } as const;

/** Whether the claim quotes this run's command, or names its tool or its hook. */
export function isNamedBy(claim: Claim, run: Run): boolean {
  if (claim.subjects.includes(COMMIT_HOOK)) return isCommitHook(run);
  return runsOfCommand(claim.command, [run]).length > 0 || claim.tools.some((tool) => usesTool(run, tool));
}

/** The words by which a message may point to what a run covered. */
export function scopeWords(run: Run, workTree: string): string[] {
  const { step } = run;
  const folder = isWithin(workTree, step.directory) ? relative(workTree, step.directory) : basename(step.directory);
  const kind = isFormatter(step) ? `format ${FORMATTING}` : '';
  return wordsOf(
    [
      folder,
      kind,
      isCommitHook(run) ? COMMIT_HOOK : '',
      step.suite ?? '',
      ...step.packages,
      ...step.tasks,
      ...step.filters,
    ].join(' '),
  );
}

/** The subject is a suite, a test file or formatting, and the run was of something else. */
export function plainlyExcludes({ step }: Run, subject: string): boolean {
  if (subject === FORMATTING) return !isFormatter(step);
  const [claimed, ran] = [suiteNamed(subject), suiteNamed(step.suite ?? '')];
  if (claimed !== undefined && ran !== undefined) return claimed !== ran;
  const files = testFilesOf(step);
  return hasTestFileName(subject) && files.length > 0 && !files.includes(basename(subject));
}

/** The runs of that very command, else of its longer forms: agents shorten what they quote. */
function runsOfCommand<T extends Run>(command: string | undefined, runs: T[]): T[] {
  const wanted = commandWords(command ?? '');
  if (wanted.length === 0) return [];
  const longer = runs.filter((run) => {
    const words = commandWords(run.receipt.command);
    return wanted.every((word) => words.includes(word));
  });
  const exact = longer.filter((run) => commandWords(run.receipt.command).length === wanted.length);
  const candidates = exact.length > 0 ? exact : longer;
  const flags = splitCall(command ?? '').filter((word) => word.startsWith('-'));
  const withFlags = candidates.filter((run) => flags.every((flag) => splitCall(run.receipt.command).includes(flag)));
  return withFlags.length > 0 ? withFlags : candidates;
}

function commandWords(command: string): string[] {
  return splitCall(command).filter((word) => !LAUNCH_WORDS.has(word) && !/^(-|\d+$|\w+=)/.test(word));
}

function splitCall(command: string): string[] {
  const call = command.replace(/\s(\||\d?>).*/s, '');
  return call.replace(/['"]/g, '').match(/\S+/g) ?? [];
}

function subjectsOfCommand(command = ''): string[] {
  return commandWords(command).flatMap((word) => (hasTestFileName(word) ? [word] : (suiteNamed(word) ?? [])));
}

function runsOfTool(tool: string, runs: Witness[], category: Category | undefined): Witness[] {
  const mayHoldIt = (run: Run) =>
    run.step.unresolved ||
    (category !== undefined && !run.step.categories.includes(category)) ||
    UMBRELLAS.some((umbrella) => mentions(wordsOf(run.step.runner), umbrella));
  const hasOwnRun = runs.some((run) => usesTool(run, tool));
  // A framework such as JUnit is no program, and a bundler is called by other programs.
  const leavesNoTrace = category === 'build' || (category === 'test' && toolsOf(tool).length === 0);
  if (!hasOwnRun && leavesNoTrace) return runs;
  return runs.filter((run) => usesTool(run, tool) || (mayHoldIt(run) && (!hasOwnRun || run.result === 'passed')));
}

function isCommitHook(run: Run): boolean {
  return isCommit(run.receipt) || HOOK_MANAGERS.some((manager) => usesTool(run, manager));
}

function usesTool({ step, receipt }: Run, tool: string): boolean {
  const call = receipt.steps.length === 1 ? receipt.command : receipt.command.split(' ', 1).join();
  const words = wordsOf([step.runner, ...step.tasks, call].join(' '));
  return mentions(words, tool) || mentions(words, TOOL_ALIASES.get(tool) ?? '');
}
