import { type Arguments, hasFlag, isListed, parseArguments, wordsOf } from '../arguments.js';
import { toolsOf } from './index.js';
import type { Tool } from './types.js';

/** A row that fits a call. The subcommand or goal is no longer among the operands. */
export interface ToolMatch {
  tool: Tool;
  runner: string;
  parsed: Arguments;
}

/** `idle`: it only lists, explains or sets up. `endless`: a watch or serve mode. */
export type Mode = 'checks' | 'idle' | 'endless';

const ALWAYS_IDLE = '--help -h -help --version -version';
const ALWAYS_ENDLESS = '--watch --watchAll --watch-path';

/** The rows that fit a call: one, or one for each goal that it names. */
export function matchTools(program: string, args: string[]): ToolMatch[] {
  const matches: ToolMatch[] = [];
  const takenGoals = new Set<string>();
  for (const tool of toolsOf(program)) {
    const parsed = readArguments(tool, args);
    if (!fitsFlags(tool, parsed)) continue;
    if (tool.goals) {
      const goals = parsed.operands.filter((goal) => !takenGoals.has(goal) && isGoalOf(tool, goal));
      for (const goal of goals) takenGoals.add(goal);
      if (goals.length > 0)
        matches.push({ tool, runner: tool.name ?? program, parsed: withGoals(tool, parsed, goals) });
    } else if (matches.length === 0 && fitsSubcommand(tool, parsed)) {
      return [subcommandMatch(program, tool, parsed)];
    }
  }
  return matches;
}

/** Words after `--` are read too: cargo and gotestsum hand them to the runner proper. */
export function readArguments(tool: Tool, args: string[]): Arguments {
  const valueFlags = [tool.values, tool.filters, tool.packages, tool.directory].join(' ');
  const words = args.filter((word) => word !== '--');
  return parseArguments(words, valueFlags);
}

export function modeOf(tool: Tool, parsed: Arguments): Mode {
  const isGiven = (list: string) => hasFlag(parsed, list) || isListed(list, parsed.operands[0]);
  if (isGiven(`${ALWAYS_IDLE} ${tool.idle ?? ''}`)) return 'idle';
  return isGiven(`${ALWAYS_ENDLESS} ${tool.endless ?? ''}`) ? 'endless' : 'checks';
}

/** Whether a call that fits no row is a formatter at work. */
export function isFormatting(program: string, args: string[]): boolean {
  return toolsOf(program).some((tool) => tool.formatter && fitsSubcommand(tool, readArguments(tool, args)));
}

function fitsFlags({ requires, unless }: Tool, parsed: Arguments): boolean {
  if (requires && !hasFlag(parsed, requires)) return false;
  return !hasFlag(parsed, unless) && !parsed.flags.some(({ value }) => isListed(unless, value));
}

function fitsSubcommand({ subcommand = [] }: Tool, { operands }: Arguments): boolean {
  return subcommand.every((alternatives, index) => isListed(alternatives, operands[index]));
}

function subcommandMatch(program: string, tool: Tool, parsed: Arguments): ToolMatch {
  const { subcommand = [] } = tool;
  // A one-letter subcommand is short for the first of its list: `cargo t`.
  const spelled = subcommand.map((list, index) => {
    const given = parsed.operands[index] ?? '';
    return given.length === 1 ? wordsOf(list)[0] : given;
  });
  const runner = tool.name ?? [program, ...spelled].join(' ');
  return { tool, runner, parsed: { ...parsed, operands: parsed.operands.slice(subcommand.length) } };
}

/** Maven's `checkstyle:check` is one name; Gradle's `:app:test` is the goal `test` of a project. */
function isGoalOf({ goals }: Tool, goal: string): boolean {
  return isListed(goals, goal) || isListed(goals, goal.split(':').at(-1));
}

/** What a goal says beside its name: the project of `:app:test`, or the filter of sbt's `testOnly Name`. */
function withGoals(tool: Tool, parsed: Arguments, goals: string[]): Arguments {
  const qualified = goals.filter((goal) => !wordsOf(tool.goals).includes(goal));
  const projects = qualified.map((goal) => goal.split(':').slice(0, -1).filter(Boolean).join('/'));
  const rest = goals.flatMap((goal) => goal.split(' ').slice(1));
  return { flags: parsed.flags, operands: projects.filter(Boolean), rest };
}
