import type { Outcome, Step } from '../types.js';
import { type StepOutput, toolsOf } from './attribute.js';
import { blame, neverStarted, ranInOrder } from './blame.js';
import { ofKind, printedOutcome } from './conclude.js';
import type { Run } from './run.js';
import type { Finding } from './types.js';

/** Room for the timings that follow a task runner's last word. */
const CLOSING_LENGTH = 400;

/** Lines that package managers, task runners and agents put around a program that printed nothing. */
const FRAMING = /^(?:$|[$>] |\[\S+\] \$ |npm (?:warn|notice) |yarn run v|\(.*no (?:output|content)\)$)/i;

/** The outcome of steps that share one exit status, which nobody saw. */
export function settleHidden(seen: Run, steps: StepOutput[]): Map<StepOutput, Outcome> {
  const run = { ...seen, ending: { ...seen.ending, status: undefined } };
  const exit = closingExit(run, steps);
  if (exit?.failed || steps.some(({ own }) => printedOutcome(own) === 'failed')) {
    // Only a true status shows that the steps before the failure passed.
    const mayStand = (outcome: Outcome): boolean => outcome !== 'passed' || run.ending.trustOutput;
    return new Map([...blame(run, steps)].filter(([, outcome]) => mayStand(outcome)));
  }
  const printed = steps.map(({ own, shared }) => printedOutcome(own.length > 0 ? own : shared));
  const lastPass = ranInOrder(run) ? printed.lastIndexOf('passed') : -1;
  const outcomeOf = (output: StepOutput, index: number): Outcome => {
    if (neverStarted(run, output)) return 'not-run';
    if (!run.ending.trustOutput || printed.includes('failed')) return 'unknown';
    const isPrinted = exit !== undefined || printed[index] === 'passed' || index < lastPass;
    return isPrinted || passedSilently(run, output.step) ? 'passed' : 'unknown';
  };
  return new Map(steps.map((output, index) => [output, outcomeOf(output, index)]));
}

/** The task runner's last word on these steps, unless it may be about others. */
function closingExit({ findings, outputs, text }: Run, group: StepOutput[]): Finding | undefined {
  const ours = group.map(({ step }) => step);
  const others = outputs.filter((output) => !group.includes(output)).map(({ step }) => step);
  const own = group.flatMap((output) => output.own);
  const lastSummary = ofKind(own, 'summary').at(-1)?.offset ?? -1;
  // Those above the last summary were logged by the tests, unless each task has a prefix of its own.
  const closing = ofKind(findings, 'exit').filter(
    (exit) => (exit.prefix || exit.offset > lastSummary) && ours.some((step) => mayConcern(exit, step)),
  );
  const failures = closing.filter(({ failed }) => failed);
  if (failures.length > 0) return failures.find((exit) => !others.some((step) => mayConcern(exit, step)));
  return closing.find(({ offset }) => text.length - offset < CLOSING_LENGTH);
}

function mayConcern({ name, tool }: Finding, step: Step): boolean {
  const mayHoldAnyTask = step.unresolved && step.categories.length === 0;
  if (name) return step.tasks.includes(name) || mayHoldAnyTask;
  return tool.runners.length > 0 ? toolsOf(step).includes(tool) : step.unresolved || step.tasks.length > 0;
}

/** Compilers and most linters print nothing when all is well, and `head` or `tail` would have let an error through. */
function passedSilently({ ending, text, findings }: Run, step: Step): boolean {
  if (ending.shown === 'some' || step.categories.length === 0 || step.categories.includes('test')) return false;
  if (text.split('\n').every((line) => FRAMING.test(line.trim()))) return true;
  // Amid other output, silence shows only for a tool whose complaints we would know, and that was surely reached.
  const isQuiet = toolsOf(step).some((tool) => tool.quiet && tool.runners.includes(step.runner));
  const wasReached = step.tasks.length === 0 || ofKind(findings, 'summary').length > 0;
  return isQuiet && wasReached && !findings.some(({ failed }) => failed);
}
