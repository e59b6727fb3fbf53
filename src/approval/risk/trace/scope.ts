import { parseCommandLine } from '../../../shell/parse.js';
import type { SimpleCommand } from '../../../shell/types.js';
import { resolvePath } from '../paths.js';
import type { Call } from '../types.js';
import { SOMETHING } from '../unknown.js';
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
  /** A function that starts copies of itself. */
  forkBomb?: string;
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
  /** Characters of nested text that may still be read. */
  budget: { left: number };
  variables: Variables;
  functions: Map<string, SimpleCommand[]>;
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
  // The commands of a substitution come before the command that holds it, so their output is known by now.
  const outputOf = (script: string) => {
    const last = parseCommandLine(script).commands.at(-1);
    const isAlone = !/[;&\n]|\|\|/.test(script.replace(/\d?>&\d/g, ''));
    const output = outputs.get(last?.source ?? '') ?? SOMETHING;
    if (!isAlone) trace.shellEffect ??= 'it uses the output of several commands as arguments';
    return output;
  };
  return {
    home,
    outputOf,
    variable(name) {
      const value = binding.get(name) ?? variables.get(name)?.at(-1);
      if (value !== undefined) return value;
      if (name === 'PWD') return directory;
      trace.environment.add(name);
      return /^[A-Za-z_]/.test(name) ? undefined : SOMETHING;
    },
    fileOf(script) {
      const path = `/dev/fd/${files.size + 10}`;
      files.set(path, outputOf(script));
      return path;
    },
    onEvaluation() {
      trace.shellEffect ??= 'it has an expansion whose effect only the shell knows';
    },
  };
}
