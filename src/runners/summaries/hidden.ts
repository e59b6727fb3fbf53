import type { Outcome } from '../types.js';
import { type StepOutput, toolsOf, wordsOf } from './attribute.js';
import { blame, neverStarted, ranInOrder } from './blame.js';
import { ofKind, printedOutcome } from './conclude.js';
import type { Run } from './run.js';
import { scan } from './scan.js';
import { TOOLS } from './tools/index.js';
import type { Finding } from './types.js';

/** Room for the timings that follow a task runner's last word. */
const CLOSING_LENGTH = 400;

/** Lines that package managers, task runners and agents put around a program that printed nothing. */
const FRAMING = /^(?:$|[$>] |\[\S+\] \$ |npm (?:warn|notice) |yarn run v|\(.*no (?:output|content)\)$)/i;

/** The outcome of each decisive step of a check whose exit status nobody saw. */
export function settleHidden(run: Run): Map<StepOutput, Outcome> {
  const steps = run.outputs.filter(({ step }) => step.decisive);
  const exit = closingExit(run);
  if (exit?.failed || steps.some(({ own }) => printedOutcome(own) === 'failed')) {
    // Only a true status shows that the steps before the failure passed.
    const mayStand = (outcome: Outcome): boolean => outcome !== 'passed' || run.ending.trustOutput;
    return new Map([...blame(run)].filter(([, outcome]) => mayStand(outcome)));
  }
  const printed = steps.map(({ own, shared }) => printedOutcome(own.length > 0 ? own : shared));
  const lastPass = ranInOrder(run) ? printed.lastIndexOf('passed') : -1;
  const outcomeOf = (output: StepOutput, index: number): Outcome => {
    if (neverStarted(run, output)) return 'not-run';
    if (!run.ending.trustOutput || printed.includes('failed')) return 'unknown';
    const passed = exit !== undefined || printed[index] === 'passed' || index < lastPass || passedSilently(run, output);
    return passed ? 'passed' : 'unknown';
  };
  return new Map(steps.map((output, index) => [output, outcomeOf(output, index)]));
}

/** The task runner's last word on this check. The output may also hold that of other commands of the line. */
function closingExit(run: Run): Finding | undefined {
  const { check, findings, outputs, text } = run;
  const names = new Set([...check.command.split(' '), ...check.steps.flatMap((step) => step.tasks)]);
  const words = new Set([...names].flatMap(wordsOf));
  const viaTask = check.steps.some((step) => step.unresolved || step.tasks.length > 0);
  const mayHoldAnyTask = check.steps.some((step) => step.unresolved && step.categories.length === 0);
  const isOurs = (exit: Finding): boolean => {
    if (exit.name) return names.has(exit.name) || mayHoldAnyTask;
    if (!viaTask && exit.tool.runners.length === 0) return false;
    return !exit.source || wordsOf(exit.source).some((word) => words.has(word));
  };
  const exits = ofKind(findings, 'exit').filter(isOurs);
  // Those above the last summary were logged by the tests, unless each task has a prefix of its own.
  const lastSummary = ofKind(
    outputs.flatMap(({ own }) => own),
    'summary',
  ).at(-1);
  const closing = exits.filter(({ offset, prefix }) => prefix || offset > (lastSummary?.offset ?? -1));
  const failure = closing.find(({ failed }) => failed);
  if (failure) return failure.name || !followsAnothersFailure(run, failure) ? failure : undefined;
  return closing.find(({ offset }) => text.length - offset < CLOSING_LENGTH);
}

/** In `pnpm typecheck | tail; pnpm lint | tail`, a bare "Command failed" belongs to the report above it. */
function followsAnothersFailure({ check, text }: Run, exit: Finding): boolean {
  const ours = new Set(check.steps.flatMap(toolsOf));
  const reports = scan(text.slice(0, exit.offset), TOOLS).filter(
    ({ kind }) => kind === 'summary' || kind === 'problem',
  );
  const last = reports.at(-1);
  return last?.failed === true && !ours.has(last.tool);
}

/** Compilers and most linters print nothing when all is well, and `head` or `tail` would have let an error through. */
function passedSilently({ ending, text }: Run, { step }: StepOutput): boolean {
  if (ending.shown === 'some' || step.categories.length === 0 || step.categories.includes('test')) return false;
  return text.split('\n').every((line) => FRAMING.test(line.trim()));
}
