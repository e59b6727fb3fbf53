import { locateChecks } from '../runners/locate.js';
import { settleCheck } from '../runners/settle.js';
import type { Check, Ending, LocatedCheck, RunnerContext, SettledStep } from '../runners/types.js';
import { parseCommandLine } from '../shell/parse.js';
import { shareShown } from '../shell/shown.js';
import type { CommandLine, SimpleCommand } from '../shell/types.js';
import { outputFiles, writtenFiles } from '../shell/writes.js';

/** A shell call as the agent reported it. `status` is that of the whole line. */
export interface ObservedCall extends Ending {
  command: string;
  cwd: string;
}

export interface ObservedRun {
  located: LocatedCheck;
  steps: SettledStep[];
  /** The check's own status, where the syntax makes the line's status say it. */
  exit?: number;
  /** Another command of the line may have changed files before or after the check. */
  editsBefore: boolean;
  editsAfter: boolean;
}

/** Commands that are not worth suspecting when a line fails. */
const RELIABLE = new Set([':', 'cd', 'echo', 'export', 'printf', 'pushd', 'popd', 'pwd', 'set', 'true', 'unset']);
const FAILED_CD = /^[^\n]{0,200}\bcd:[^\n]{0,400}(?:no such file|not a directory|can't cd)/im;

/** The runs in a call that was not recorded. A check that the line skipped is no run. */
export function observeCall(call: ObservedCall, context: RunnerContext): ObservedRun[] {
  const line = parseCommandLine(call.command);
  return observeChecks(line, locateChecks(line, { ...context, cwd: call.cwd }), call);
}

/** The same, for a line that has been read already. */
export function observeChecks(line: CommandLine, checks: LocatedCheck[], call: Ending): ObservedRun[] {
  if (checks.length === 0) return [];
  const whole = asOneCheck(checks, line.commands);
  const status = checks.some(({ decisive }) => decisive) ? call.status : undefined;
  const settled = settleCheck(whole, { ...call, status, shown: call.shown ?? outputShown(checks, line.commands) });
  const edits = line.commands.map((command) => mayEdit(command, checks));
  const isOnlySuspect = !whole.hasOtherWork && checks.filter(({ decisive }) => decisive).length === 1;

  return checks.flatMap((located) => {
    const steps = settled.splice(0, located.check.steps.length);
    if (wasSkipped(located, steps, call, line.commands)) return [];
    const position = line.commands.indexOf(located.site);
    const exit = located.decisive && (status === 0 || isOnlySuspect) ? status : undefined;
    const [editsBefore, editsAfter] = [edits.slice(0, position).includes(true), edits.includes(true, position + 1)];
    return { located, steps, exit, editsBefore, editsAfter };
  });
}

/** A line is a composite like any task: one status, and steps that it may or may not speak for. */
function asOneCheck(checks: LocatedCheck[], commands: SimpleCommand[]): Check {
  const steps = checks.flatMap(({ check, decisive }) =>
    check.steps.map((step) => ({ ...step, decisive: step.decisive && decisive })),
  );
  const sites = new Set(checks.map(({ site }) => site));
  const hasOtherWork =
    checks.some(({ check, nested, certain }) => check.hasOtherWork || (nested && !certain)) ||
    commands.some((command) => command.decisive && !sites.has(command) && !isReliable(command));
  const categories = [...new Set(steps.flatMap((step) => step.categories))];
  return { command: checks.map(({ check }) => check.command).join(' && '), categories, steps, hasOtherWork };
}

/** How much of what the checks printed reached the agent, if the line held any of it back. */
function outputShown(checks: LocatedCheck[], commands: SimpleCommand[]): Ending['shown'] {
  const shares = checks.map(({ site }) => shareShown(site, commands));
  return (['some', 'end'] as const).find((share) => shares.includes(share));
}

function wasSkipped(located: LocatedCheck, steps: SettledStep[], call: Ending, all: SimpleCommand[]): boolean {
  if (steps.every(({ outcome }) => outcome === 'not-run')) return true;
  if (located.certain || !call.status) return false;
  if (FAILED_CD.test(call.output)) return true;
  const hasFallibleGuard = !all.slice(0, all.indexOf(located.site)).every(isReliable);
  return hasFallibleGuard && steps.every(({ outcome }) => outcome === 'unknown');
}

function isReliable({ words: [name] }: SimpleCommand): boolean {
  return RELIABLE.has(name?.value ?? ':');
}

function mayEdit(command: SimpleCommand, checks: LocatedCheck[]): boolean {
  const steps = checks.filter(({ site }) => site === command).flatMap(({ check }) => check.steps);
  if (steps.length > 0) return steps.some(({ writes, categories }) => writes && !categories.includes('build'));
  const written = writtenFiles(command);
  const keepsCheckOutput = checks.some(({ site }) => command.upstream.includes(site));
  return written === 'unknown' || written.length > (keepsCheckOutput ? outputFiles(command).length : 0);
}
