import { LIMITS } from '../../../config/limits.js';
import { parseCommandLine } from '../../../shell/parse.js';
import type { SimpleCommand } from '../../../shell/types.js';
import { parseOptions } from '../options.js';
import { resolvePath, SOMEWHERE } from '../paths.js';
import type { Call, Surroundings } from '../types.js';
import { DOWNLOADED, isKnown, MAYBE_EMPTY, SOMETHING } from '../unknown.js';
import { named, toCall } from './call.js';
import { aliasedBy, assign, bindLoops, noteAliases, noteFunction } from './definitions.js';
import { expandValue } from './expand.js';
import { forksForever, runsDownload, shellEquivalents } from './foreign.js';
import { outputOf, savedFiles } from './output.js';
import { directoryOf, expanderFor, pipedInput, type Scope, type Trace } from './scope.js';
import { type Script, scriptOf } from './scripts.js';
import { type Assignment, bindingsFor, declaredBy, guardedIn, withArguments } from './variables.js';
import { unwrap } from './wrappers.js';

const UNKNOWN_PROGRAM = 'only the shell knows which program it runs';

/** Follows a line through its variables, pipes, wrappers and nested shells, without running any of it. */
export function traceLine(text: string, { cwd, home }: Surroundings): Trace {
  const trace: Trace = { calls: [], environment: new Set() };
  traceText(text, {
    trace,
    home,
    files: new Map(),
    outputs: new Map(),
    budget: { left: LIMITS.nestedText, words: LIMITS.assessedWords },
    variables: new Map([
      ['HOME', [home]],
      ['IFS', [' ']],
    ]),
    guarded: new Set(),
    functions: new Map(),
    aliases: new Map(),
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
  for (const name of guardedIn(text)) scope.guarded.add(name);
  return traceCommands(commands, scope);
}

/** Returns what the commands print. */
function traceCommands(commands: SimpleCommand[], scope: Scope): string {
  const printed: string[] = [];
  for (const command of commands) {
    if (scope.trace.calls.length > LIMITS.assessedCalls || scope.budget.words < 0) {
      scope.trace.doubt ??= 'it holds too many commands to follow';
      break;
    }
    const output = traceCommand(command, command.definedIn ? { ...scope, deferred: true } : scope);
    scope.outputs.set(command.source, output);
    if (!command.piped && !command.substitutedIn) printed.push(output);
    if (command.definedIn) noteFunction(command, command.definedIn, scope);
  }
  return printed.join('\n');
}

function traceCommand(command: SimpleCommand, scope: Scope): string {
  const directory = directoryOf(command, scope);
  const loopVariables = bindLoops(command, directory, scope);
  const assigned: Assignment[] = [];
  const outputs = bindingsFor(command, scope.variables).map((binding) => {
    const bound = new Map(binding);
    const expander = expanderFor(scope, directory, bound);
    const call = toCall(command, directory, expander);
    const [inputFile] = call.inputFiles;
    call.guessed =
      scope.trace.hasGuesses === true &&
      command.words.some(({ literal, source }) => !literal && !source.startsWith('<('));
    if (call.guessed && command.words[0]?.literal === false) scope.trace.doubt ??= UNKNOWN_PROGRAM;
    call.assigns.push(...loopVariables);
    if (inputFile) call.input = scope.files.get(resolvePath(directory, inputFile)) ?? SOMETHING;
    call.input ??= pipedInput(command, scope);
    const values = Object.entries(command.assignments).map(([name, word]): Assignment => {
      const value = expandValue(word, expander);
      bound.set(name, value);
      return [name, value];
    });
    assigned.push(...(call.argv.length === 0 ? values : declaredBy(call)));
    return traceCall(call, scope, values);
  });
  assign(assigned, command.certain, scope);
  if (outputs.includes(DOWNLOADED)) feedDownload(command, directory, scope);
  return outputs.join('\n');
}

/** `curl … > >(sh)`. The substitution has been traced before its input was known. */
function feedDownload({ words, redirects }: SimpleCommand, directory: string, scope: Scope): void {
  const sources = [...words, ...redirects.flatMap(({ target }) => target ?? [])].map(({ source }) => source);
  const fed = { ...scope, start: directory, input: DOWNLOADED };
  for (const source of sources) if (source.startsWith('>(')) traceText(source.slice(2, -1), fed);
}

function traceCall(call: Call, scope: Scope, environment: Assignment[]): string {
  const read = (path: string) => scope.files.get(resolvePath(call.directory, path));
  scope.budget.words -= call.argv.length;
  if (scope.budget.words < 0) {
    scope.trace.doubt ??= 'it holds too many words to follow';
    return SOMETHING;
  }
  scope.trace.calls.push(call);
  if (!isKnown(call.argv[0] ?? '')) scope.trace.doubt ??= UNKNOWN_PROGRAM;
  if (call.program === 'cd' || call.program === 'pushd') scope.lastDirectory = destination(call, scope.home);
  noteAliases(call, scope);
  const inner = traceInner(call, scope, environment);
  const output = call.program === 'find' || inner === undefined ? outputOf(call, read) : inner;
  for (const file of savedFiles(call)) scope.files.set(resolvePath(call.directory, file), output);
  return output;
}

/** Follows what a call starts. Returns what that prints, or undefined if it starts nothing that the line shows. */
function traceInner(call: Call, outer: Scope, environment: Assignment[]): string | undefined {
  const alias = aliasedBy(call, outer);
  const script = alias ?? scriptOf(call, (path) => outer.files.get(resolvePath(call.directory, path)));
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
    // An alias is not expanded within itself.
    aliases: alias ? new Map([...outer.aliases].filter(([name]) => name !== call.argv[0])) : outer.aliases,
  };
  if (script) return traceScript(script, call, scope, environment);
  if (!wrapped) {
    const functions = new Map([...scope.functions].filter(([, other]) => other !== body));
    return traceCommands(body ?? [], { ...scope, functions, variables: withArguments(scope.variables, call.args) });
  }
  call.transparent = wrapped.transparent && !call.guessed;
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

function traceScript(script: Script, call: Call, scope: Scope, environment: Assignment[]): string | undefined {
  const { text, language, args = [], directory = call.directory, transparent = false } = script;
  if (text.trimStart().startsWith(DOWNLOADED)) scope.trace.downloadRunBy ??= call;
  if (language === 'other') {
    if (forksForever(text)) scope.trace.forkBomb = true;
    if (runsDownload(text)) scope.trace.downloadRunBy ??= call;
    for (const equivalent of shellEquivalents(text)) traceText(equivalent, { ...scope, input: undefined });
    return undefined;
  }
  call.transparent = transparent;
  if (call.guessed || !isKnown(text)) scope.trace.doubt ??= 'it runs shell code that only the shell knows';
  const variables = args.length > 0 ? withArguments(scope.variables, args) : new Map(scope.variables);
  if (script.name !== undefined) variables.set('0', [script.name]);
  for (const [name, value] of environment) variables.set(name, [value]);
  const input = text === call.input ? undefined : call.input;
  const deferred = scope.deferred || call.program === 'trap';
  return traceText(text, { ...scope, variables, input, deferred, start: directory, lastDirectory: directory });
}

function destination({ args, directory }: Call, home: string): string {
  const [target = home] = parseOptions(args).operands;
  // With a variable alone, `cd` does not reach the root if it is empty.
  return target === '-' || target === MAYBE_EMPTY ? `${SOMEWHERE}/${SOMETHING}` : resolvePath(directory, target);
}
