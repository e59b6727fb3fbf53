import { parseCommandLine } from '../../../shell/parse.js';
import type { SimpleCommand } from '../../../shell/types.js';
import { resolvePath } from '../paths.js';
import type { Call } from '../types.js';
import { isFileList, SOMETHING } from '../unknown.js';
import type { Expander } from './expand.js';
import type { Binding, Variables } from './variables.js';

/** All that a line does, nested shells included. */
export interface Trace {
  calls: Call[];
  /** The variables that it expands without having set them. */
  environment: Set<string>;
  /** Why it may run more than `calls` shows. */
  doubt?: string;
  /** Why it may change the shell's state in a way that `calls` does not show. */
  shellEffect?: string;
  /** Some expansion so far was given its likely value, which variables may have passed on. */
  hasGuesses?: boolean;
  forkBomb?: boolean;
  /** A shell or interpreter whose code comes from the network. */
  downloadRunBy?: Call;
}

/** What is known at one point of a trace. */
export interface Scope {
  trace: Trace;
  home: string;
  /** What the line has written, by absolute path. */
  files: Map<string, string>;
  /** What each command printed, by its source. */
  outputs: Map<string, string>;
  /** How many characters of nested or expanded text, and how many words, may still be read. */
  budget: { left: number; words: number };
  variables: Variables;
  /** Variables that the text tests, so that it has seen to their being empty. */
  guarded: Set<string>;
  /** The text runs later, when its variables may have been set. */
  deferred?: boolean;
  functions: Map<string, SimpleCommand[]>;
  aliases: Map<string, string>;
  /** Where the text started, and where its last `cd` led. */
  start: string;
  lastDirectory: string;
  input?: string;
  depth: number;
}

export function directoryOf({ directory }: SimpleCommand, { start, lastDirectory, home }: Scope): string {
  if (directory === undefined) return lastDirectory;
  return resolvePath(
    start,
    directory.replace(/^~([^/]*)/, (_, user) => (user ? `/home/${user}` : home)),
  );
}

/** What the nearest stage of the pipe prints. */
export function pipedInput({ upstream }: SimpleCommand, scope: Scope): string | undefined {
  const writers = upstream.filter(({ substitutedIn }) => !upstream.includes(substitutedIn as SimpleCommand));
  const stage = writers.filter((writer) => writer.upstream === writers[0]?.upstream);
  if (stage.length === 0) return scope.input;
  return stage.map(({ source }) => scope.outputs.get(source) ?? SOMETHING).join('\n');
}

export function expanderFor(scope: Scope, directory: string, binding: Binding): Expander {
  const { trace, home, files, outputs, variables } = scope;
  const withinBudget = (text: string) => {
    scope.budget.left -= text.length;
    if (scope.budget.left >= 0) return text;
    trace.doubt ??= 'it expands to too much text to follow';
    return SOMETHING;
  };
  // The commands of a substitution come before the command that holds it, so their output is known by now.
  const outputOf = (script: string, areArguments = true) => {
    const { commands } = parseCommandLine(script);
    const output = outputs.get(commands.at(-1)?.source ?? '') ?? SOMETHING;
    const isOnePipe = commands.filter(({ piped, substitutedIn }) => !piped && !substitutedIn).length === 1;
    if (areArguments && (!isOnePipe || !(script.trim() === 'pwd' || isFileList(output)))) trace.hasGuesses = true;
    return withinBudget(output);
  };
  return {
    home,
    outputOf,
    variable(name) {
      const value = binding.get(name) ?? variables.get(name)?.at(-1);
      if (value !== undefined) return withinBudget(value);
      if (name === 'PWD') return directory;
      if (name === 'SHELL') {
        trace.hasGuesses = true;
        return '/bin/sh';
      }
      trace.environment.add(name);
      const isSpecial = /^[?$#!0-]$/.test(name);
      return isSpecial || scope.deferred || scope.guarded.has(name) ? SOMETHING : undefined;
    },
    fileOf(script) {
      const path = `/dev/fd/${files.size + 10}`;
      files.set(path, outputOf(script, false));
      return path;
    },
    onGuess() {
      trace.hasGuesses = true;
    },
    onEvaluation() {
      trace.shellEffect ??= 'it has an expansion whose effect only the shell knows';
    },
  };
}
