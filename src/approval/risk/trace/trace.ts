import { LIMITS } from '../../../config/limits.js';
import { parseCommandLine } from '../../../shell/parse.js';
import type { SimpleCommand } from '../../../shell/types.js';
import { parseOptions } from '../options.js';
import { resolvePath, SOMEWHERE } from '../paths.js';
import type { Call, Surroundings } from '../types.js';
import { DOWNLOADED, isKnown, SOMETHING } from '../unknown.js';
import { named, toCall } from './call.js';
import { expandValue, expandWord } from './expand.js';
import { shellEquivalents } from './foreign.js';
import { outputOf, savedFiles } from './output.js';
import { directoryOf, expanderFor, pipedInput, type Scope, type Trace } from './scope.js';
import { type Script, scriptOf } from './scripts.js';
import { bindingsFor, declaredBy, noteGuards, withArguments } from './variables.js';
import { unwrap } from './wrappers.js';

/** Follows a line through its variables, pipes, wrappers and nested shells, without running any of it. */
export function traceLine(text: string, { cwd, home }: Surroundings): Trace {
  const trace: Trace = { calls: [], environment: new Set() };
  traceText(text, {
    trace,
    home,
    files: new Map(),
    outputs: new Map(),
    budget: { left: LIMITS.nestedText },
    variables: new Map([['HOME', [home]]]),
    functions: new Map(),
    start: cwd,
    lastDirectory: cwd,
    depth: 0,
  });
  return trace;
}

function traceText(text: string, scope: Scope): string {
  const { commands, broken, evaluates } = parseCommandLine(text);
  if (broken) scope.trace.doubt ??= 'it is not valid shell, or too large to read';
  if (evaluates) scope.trace.shellEffect ??= 'it evaluates arithmetic, which can assign variables and run commands';
  return traceCommands(commands, scope);
}

/** Returns what the commands print. */
function traceCommands(commands: SimpleCommand[], scope: Scope): string {
  const printed: string[] = [];
  for (const command of commands) {
    if (scope.trace.calls.length > LIMITS.assessedCalls) {
      scope.trace.doubt ??= 'it holds too many commands to follow';
      break;
    }
    const output = traceCommand(command, scope);
    scope.outputs.set(command.source, output);
    if (!command.piped && !command.substitutedIn) printed.push(output);
    if (command.definedIn) noteFunction(command, command.definedIn, scope);
  }
  return printed.join('\n');
}

function traceCommand(command: SimpleCommand, scope: Scope): string {
  const directory = directoryOf(command, scope);
  const loopVariables = bindLoops(command, directory, scope);
  const assigned: [string, string][] = [];
  const outputs = bindingsFor(command, scope.variables).map((binding) => {
    const expander = expanderFor(scope, directory, binding);
    const call = toCall(command, directory, expander);
    const [inputFile] = call.inputFiles;
    call.assigns.push(...loopVariables);
    if (inputFile) call.input = scope.files.get(resolvePath(directory, inputFile)) ?? SOMETHING;
    call.input ??= pipedInput(command, scope);
    const values = Object.entries(command.assignments).map(([name, word]): [string, string] => [
      name,
      expandValue(word, expander),
    ]);
    assigned.push(...(call.argv.length === 0 ? values : declaredBy(call)));
    return traceCall(call, scope, values);
  });
  assign(assigned, command.certain, scope);
  noteGuards(command, scope.variables);
  return outputs.join('\n');
}

function traceCall(call: Call, scope: Scope, environment: [string, string][]): string {
  const read = (path: string) => scope.files.get(resolvePath(call.directory, path));
  scope.trace.calls.push(call);
  if (!isKnown(call.argv[0] ?? '')) scope.trace.doubt ??= 'only the shell knows which program it runs';
  if (call.program === 'cd' || call.program === 'pushd') scope.lastDirectory = destination(call, scope.home);
  const inner = traceInner(call, scope, environment);
  const output = call.program === 'find' || inner === undefined ? outputOf(call, read) : inner;
  for (const file of savedFiles(call)) scope.files.set(resolvePath(call.directory, file), output);
  return output;
}

/** Follows what a call starts. Returns what that prints, or undefined if it starts nothing that the line shows. */
function traceInner(call: Call, outer: Scope, environment: [string, string][]): string | undefined {
  const script = scriptOf(call, (path) => outer.files.get(resolvePath(call.directory, path)));
  const wrapped = script ? undefined : unwrap(call);
  const body = outer.functions.get(call.argv[0] ?? '');
  if (!script && !wrapped && !body) return undefined;
  outer.budget.left -= script?.text.length ?? call.argv.join(' ').length;
  if (outer.depth >= LIMITS.wrappers || outer.budget.left < 0) {
    outer.trace.doubt ??= 'its commands are nested too deeply to follow';
    return undefined;
  }
  const scope = {
    ...outer,
    start: call.directory,
    lastDirectory: call.directory,
    input: call.input,
    depth: outer.depth + 1,
  };
  if (script) return traceScript(script, call, scope, environment);
  if (!wrapped) {
    const functions = new Map([...scope.functions].filter(([, other]) => other !== body));
    return traceCommands(body ?? [], { ...scope, functions, variables: withArguments(scope.variables, call.args) });
  }
  call.transparent = wrapped.transparent;
  const outputs = wrapped.inner.map(({ argv, assignments = [], directory = '.' }) => {
    const assigns = assignments.map(([name]) => name);
    const place = { directory: resolvePath(call.directory, directory), inputFiles: [], outputFiles: [] };
    const inner = { ...call, ...named(argv), ...place, assigns, transparent: false };
    // The parser does not see `builtin cd` as a move.
    if (inner.program === 'cd') outer.start = destination(inner, scope.home);
    return traceCall(inner, scope, [...environment, ...assignments]);
  });
  return outputs.join('\n');
}

function traceScript(script: Script, call: Call, scope: Scope, environment: [string, string][]): string | undefined {
  const { text, language, args = [], directory = call.directory, transparent = false } = script;
  if (text.trimStart().startsWith(DOWNLOADED)) scope.trace.downloadRunBy ??= call;
  if (language === 'other') {
    // A longer program is more likely to hold such text as data, as when it edits a test.
    const equivalents = text.trim().includes('\n') ? [] : shellEquivalents(text);
    for (const equivalent of equivalents) traceText(equivalent, { ...scope, input: undefined });
    return undefined;
  }
  call.transparent = transparent;
  if (!isKnown(text)) scope.trace.doubt ??= 'it runs shell code that only the shell knows';
  const variables = args.length > 0 ? withArguments(scope.variables, args) : new Map(scope.variables);
  for (const [name, value] of environment) variables.set(name, [value]);
  const input = text === call.input ? undefined : call.input;
  return traceText(text, { ...scope, variables, input, start: directory, lastDirectory: directory });
}

function destination({ args, directory }: Call, home: string): string {
  const [target = home] = parseOptions(args).operands;
  return target === '-' ? SOMEWHERE : resolvePath(directory, target);
}

function bindLoops({ loops = [] }: SimpleCommand, directory: string, scope: Scope): string[] {
  const expander = expanderFor(scope, directory, new Map());
  for (const { name, values } of loops) {
    const fields = values.flatMap((word) => expandWord(word, expander));
    scope.budget.left -= fields.length;
    scope.variables.set(name, fields.length > 0 && scope.budget.left > 0 ? fields : [SOMETHING]);
  }
  return loops.map(({ name }) => name);
}

function assign(assigned: [string, string][], replaces: boolean, { variables, trace }: Scope): void {
  for (const name of new Set(assigned.map(([assignee]) => assignee))) {
    // Loops and subshells decide which of two values holds, and neither is followed.
    if (variables.has(name)) trace.shellEffect ??= 'it gives a variable more than one value';
    if (replaces) variables.delete(name);
  }
  for (const [name, value] of assigned) variables.set(name, [...(variables.get(name) ?? []).slice(-16), value]);
}

function noteFunction(command: SimpleCommand, name: string, { trace, functions }: Scope): void {
  trace.shellEffect ??= 'it defines a function, which can stand in for any program';
  const multiplies = command.piped || command.background !== 'no';
  if (command.words[0]?.value === name && multiplies) trace.forkBomb = name;
  if (!functions.has(name)) functions.set(name, []);
  functions.get(name)?.push({ ...command, definedIn: undefined });
}
