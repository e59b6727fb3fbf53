import { basename } from 'node:path';
import { STAGED_FILES } from '../step.js';
import type { Outcome, Step } from '../types.js';
import { closestTo, type StepOutput, wordsOf } from './attribute.js';
import { countTests, ofKind, printedOutcome, testSummaries } from './conclude.js';
import type { Run } from './run.js';
import type { Finding } from './types.js';

/** The shell's statuses for a program that it cannot execute or find. */
const NEVER_STARTED = [126, 127];

const MOST_EXITS = 10;

/** Programs and options that run tasks side by side, or go on after a failure. */
const UNORDERED_PROGRAM = /(?:^|[ /])(?:turbo|nx|mise|tox|nox|run-p|concurrently|lefthook|pre-commit|hk)(?: |$)/;
const UNORDERED_OPTION = /--(?:jobs|keep-going|parallel|continue)\b|\bg?make(?: [^\s&]+){0,9} -[a-z]*[jk]/;

/** The outcome of steps that share one exit status, which is a failure. */
export function blame(run: Run, steps: StepOutput[]): Map<StepOutput, Outcome> {
  const inOrder = ranInOrder(run);
  const stoppers = findStoppers(run, steps, inOrder);
  const first = steps.findIndex((output) => stoppers.has(output));
  const outcomeOf = (output: StepOutput, index: number): Outcome => {
    if (first === -1) return neverStarted(run, output) ? 'not-run' : 'unknown';
    const wentOn = steps.slice(first + 1).some(({ own }) => own.length > 0);
    if (inOrder && !wentOn) return index < first ? 'passed' : 'not-run';
    return run.ending.trustOutput && printedOutcome(output.own) === 'passed' ? 'passed' : 'unknown';
  };
  return new Map(steps.map((output, index) => [output, stoppers.get(output) ?? outcomeOf(output, index)]));
}

/** Whether each step began only after the one before it had passed. */
export function ranInOrder({ check, findings }: Run): boolean {
  if (check.steps.length < 2) return true;
  const isInterleaved = findings.some(({ tool, prefix }) => tool.unordered || prefix);
  const folders = new Set(check.steps.map((step) => step.directory));
  const isToldOtherwise = UNORDERED_PROGRAM.test(check.command) || UNORDERED_OPTION.test(check.command);
  const isHookManager = check.steps.some((step) => step.filters.includes(STAGED_FILES));
  return !isInterleaved && !isToldOtherwise && !isHookManager && folders.size === 1;
}

/** Something refused to start, and nothing shows that this step did. */
export function neverStarted({ findings, ending }: Run, { own, shared }: StepOutput): boolean {
  const refused = NEVER_STARTED.includes(ending.status ?? 0) || ofKind(findings, 'refusal').length > 0;
  const isEmptySummary = ({ failed, counts }: Finding): boolean => !failed && counts?.passed === 0;
  return refused && [...own, ...shared].every(isEmptySummary);
}

/** The steps at which the check stopped, by the best evidence that there is. */
function findStoppers(run: Run, steps: StepOutput[], inOrder: boolean): Map<StepOutput, Outcome> {
  const mark = (outputs: StepOutput[], outcome: Outcome): Map<StepOutput, Outcome> =>
    new Map(outputs.map((output) => [output, outcome]));

  // Where a later step's summary reports a failure, diagnostics in the style of an earlier one are the later one's.
  const lastSummary = inOrder
    ? steps.findLastIndex(({ own }) => ofKind(own, 'summary').some(({ failed }) => failed))
    : -1;
  const failing = steps.filter(
    ({ own }, index) => printedOutcome(index < lastSummary ? ofKind(own, 'summary') : own) === 'failed',
  );
  if (failing.length > 0) return mark(failing, 'failed');

  const suspects = narrow(run, steps, inOrder);
  const refused = suspects.filter((output) => neverStarted(run, output));
  if (refused.length > 0)
    return mark(
      refused.filter(({ step }) => wasRefused(run, step)),
      'not-run',
    );

  const [suspect] = suspects;
  if (!suspect || suspects.length > 1) return new Map();
  if (foundNoTests(run, suspect)) return mark(suspects, 'not-run');
  const mayBeOtherWork = run.check.hasOtherWork || NEVER_STARTED.includes(run.ending.status ?? 0);
  return mayBeOtherWork ? new Map() : mark(suspects, 'failed');
}

/** Rules out steps by what the task runner said and by how far the run came. */
function narrow({ findings }: Run, steps: StepOutput[], inOrder: boolean): StepOutput[] {
  let suspects = steps;
  const keep = (test: (output: StepOutput, index: number) => boolean): void => {
    const kept = suspects.filter(test);
    if (kept.length > 0) suspects = kept;
  };
  // The innermost task fails first, and each exit line may add what the last left open.
  const exits = ofKind(findings, 'exit')
    .filter(({ failed }) => failed)
    .slice(0, MOST_EXITS);
  for (const { name, source } of exits) {
    keep(({ step }) => step.tasks.some((task) => task === name));
    suspects = closestTo(source, suspects);
  }
  keep(({ own, shared }) => printedOutcome(shared) === 'failed' && own.length === 0);
  if (!inOrder) return suspects;

  const announced = ofKind(findings, 'start').map((start) => start.name);
  const lastAnnounced = suspects.findIndex(({ step }) => step.tasks.some((task) => task === announced.at(-1)));
  const lastReported = suspects.findLastIndex(({ own }) => own.length > 0);
  keep((_, index) => index >= Math.max(lastAnnounced, lastReported));
  // A script that was not announced, where others were, was not reached. Script files are never announced.
  const wasSkipped = (task: string): boolean => !announced.includes(task) && !/[./]/.test(task);
  if (lastAnnounced !== -1 && !exits.some(({ name }) => name)) keep(({ step }) => !step.tasks.some(wasSkipped));
  return suspects;
}

function wasRefused({ findings }: Run, step: Step): boolean {
  const names = [...wordsOf(step.runner), ...step.tasks];
  return ofKind(findings, 'refusal').some(({ name }) => name && names.includes(basename(name)));
}

/** Several runners exit non-zero when they find nothing to run. Those that report by package never do. */
function foundNoTests({ findings }: Run, { own }: StepOutput): boolean {
  const counts = countTests(own, true);
  if (!counts || counts.passed + counts.failed > 0 || ofKind(own, 'problem').length > 0) return false;
  // In a workspace, another package may have crashed before it could say anything.
  const lastStart = ofKind(findings, 'start').at(-1)?.offset ?? -1;
  return testSummaries(own).every(({ tool, prefix, offset }) => !tool.perPackage && !prefix && offset > lastStart);
}
