import type * as Bash from 'unbash';
import { parse } from 'unbash';
import { LIMITS } from '../config/limits.js';
import { applyEffect, expandPlainly, type ShellState } from './state.js';
import type { CommandLine, ShellOptions, SimpleCommand } from './types.js';
import { assignedValue, mayHoldSubstitution, substitutionsIn, toArgument, toRedirect, toWord } from './words.js';

type Node = Bash.PipelineNode | Bash.AndOr | Bash.CompoundList | Bash.Script;

/** What the enclosing syntax means for every command inside it. */
interface Place extends Omit<SimpleCommand, 'words' | 'program' | 'assignments' | 'source' | 'directory'> {
  line: CommandLine;
  text: string;
  state: ShellState;
  /** A failure that ends the shell (`set -e`, `|| exit`) is a failure of the whole line. */
  exitIsDecisive: boolean;
  depth: number;
}

/** A numeric or `-v` test, an arithmetic expansion, or a parameter expansion with an operator. */
const EVALUATES = /\s-(?:eq|ne|[lg][te]|v)\s|\$(?:\(\(|\[|\{\w*[^\w}])/;
const UNSEEN = { decisive: false, exitIsDecisive: false };
const MAYBE = { ...UNSEEN, certain: false };

/** Flattens a command line into its simple commands. Never throws. */
export function parseCommandLine(text: string, { errexit = false, pipefail = false }: ShellOptions = {}): CommandLine {
  if (text.length > LIMITS.commandLength) return { commands: [], broken: true, limit: 'commandLength' };
  const line: CommandLine = { commands: [], broken: false };
  const state = { directory: '.', previousDirectory: undefined, errexit, pipefail, variables: [] };
  const start = { redirects: [], upstream: [], piped: false, certain: true, decisive: true, exitIsDecisive: true };
  visitScript(parse(text), { ...start, background: 'no', line, text, state, depth: 0 });
  return line;
}

function visitScript(script: Bash.ParsedScript, place: Place): void {
  if (script.errors?.length) place.line.broken = true;
  visit(script, { ...place, text: script.source ?? place.text });
}

function visit(node: Node, outer: Place): void {
  if (outer.depth > LIMITS.nesting) {
    Object.assign(outer.line, { broken: true, limit: 'nesting' });
    return;
  }
  const visitor = VISITORS[node.type] as (node: Node, place: Place) => void;
  visitor(node, { ...outer, depth: outer.depth + 1 });
}

const VISITORS: { [Type in Node['type']]: (node: Extract<Node, { type: Type }>, place: Place) => void } = {
  Script: visitList,
  CompoundList: visitList,
  AndOr: visitAndOr,
  Pipeline: visitPipeline,
  Command: visitCommand,
  BraceGroup: (node, place) => visit(node.body, place),
  Subshell: (node, place) => visit(node.body, inSubshell(place)),
  Redirected(node, place) {
    visitSubstitutions(node.redirects, place);
    const inner = { ...place, redirects: [...node.redirects.map(toRedirect), ...place.redirects] };
    const before = place.line.commands.length;
    visit(node.command, inner);
    // `[[ x ]] > file` writes the file, though it holds no command to carry the redirect.
    if (place.line.commands.slice(before).every((command) => command.redirects.length === 0)) {
      const bare = { type: 'Command', pos: node.pos, end: node.end, name: undefined } as const;
      visitCommand({ ...bare, prefix: [], suffix: [], args: [], redirects: [] }, inner);
    }
  },
  If(node, place) {
    visit(node.clause, { ...place, ...UNSEEN });
    const branches = [node.then, ...node.elif.flatMap((branch) => [branch.clause, branch.then]), node.else];
    for (const branch of branches) if (branch) visit(branch, { ...place, ...MAYBE });
  },
  While(node, place) {
    visit(node.clause, { ...place, ...UNSEEN });
    visit(node.body, { ...place, ...MAYBE });
  },
  For(node, place) {
    visitSubstitutions(node.wordlist, place);
    const loop = { name: node.name.value, values: node.wordlist?.map(toWord) ?? [] };
    visit(node.body, { ...place, decisive: false, loops: [...(place.loops ?? []), loop] });
  },
  Case(node, place) {
    if (EVALUATES.test(node.word.text)) place.line.evaluates = true;
    visitSubstitutions([node.word, node.items.map((item) => item.pattern)], place);
    for (const item of node.items) visit(item.body, { ...place, ...MAYBE });
  },
  Select: ({ body, wordlist }, place) => visitLoop(wordlist, body, place),
  ArithmeticFor: ({ body, initialize, test, update }, place) => visitLoop([initialize, test, update], body, place),
  Function: (node, place) => visit(node.body, { ...inSubshell(place), ...MAYBE, definedIn: node.name.value }),
  Coproc: (node, place) => visit(node.body, { ...inSubshell(place), ...UNSEEN, background: 'within' }),
  TestCommand(node, place) {
    if (EVALUATES.test(place.text.slice(node.pos, node.end))) place.line.evaluates = true;
    visitSubstitutions(node.expression, place);
  },
  ArithmeticCommand(node, place) {
    place.line.evaluates = true;
    visitSubstitutions(node.expression, place);
  },
};

function visitLoop(header: unknown, body: Node, place: Place): void {
  place.line.evaluates = true;
  visitSubstitutions(header, place);
  visit(body, { ...place, ...MAYBE });
}

function visitList({ commands }: Bash.CompoundList | Bash.Script, place: Place): void {
  for (const [index, { command, background }] of commands.entries()) {
    if (background) {
      const job = command.type === 'Command' ? 'alone' : 'within';
      visit(command, { ...inSubshell(place), ...UNSEEN, background: job });
      continue;
    }
    const isLast = index === commands.length - 1;
    // `set -e` ignores a failure anywhere in an && list but at its end.
    const stopsShell = place.state.errexit && command.type !== 'AndOr';
    visit(command, { ...place, decisive: (isLast && place.decisive) || (stopsShell && place.exitIsDecisive) });
  }
}

function visitAndOr({ commands, operators }: Bash.AndOr, place: Place): void {
  const firstOr = operators.indexOf('||');
  const lastOr = operators.lastIndexOf('||');
  const bailsOut = firstOr === operators.length - 1 && exitsWithFailure(commands.at(-1));
  for (const [index, command] of commands.entries()) {
    const provenByZero = lastOr === -1 || index > lastOr + 1;
    const guarded = bailsOut && index <= firstOr && place.exitIsDecisive;
    const certain = place.certain && index === 0;
    visit(command, { ...place, certain, decisive: guarded || (provenByZero && place.decisive), exitIsDecisive: false });
  }
}

function exitsWithFailure(node: Node | undefined): boolean {
  if (node?.type === 'BraceGroup') return exitsWithFailure(node.body.commands.at(-1)?.command);
  return node?.type === 'Command' && node.name?.value === 'exit' && node.args[0]?.text !== '0';
}

function visitPipeline({ commands, prefixes }: Bash.Pipeline, outer: Place): void {
  const isNegated = prefixes.some((prefix) => prefix.type === 'Negation');
  const place: Place = isNegated ? { ...outer, ...UNSEEN, negated: true } : outer;
  let { upstream } = place;
  for (const [index, command] of commands.entries()) {
    const isLast = index === commands.length - 1;
    const decisive = place.decisive && (isLast || place.state.pipefail);
    const stage = commands.length > 1 ? inSubshell({ ...place, decisive }) : place;
    const before = place.line.commands.length;
    visit(command, { ...stage, upstream, piped: place.piped || !isLast });
    upstream = [...place.line.commands.slice(before), ...upstream].slice(0, LIMITS.nesting);
  }
}

function visitCommand(node: Bash.Command, place: Place): void {
  const { line, text, state, upstream, piped, background, substitutedIn, definedIn, certain, decisive } = place;
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const words = node.name ? [node.name, ...node.args].map(toArgument) : [];
  const [name] = words;
  const command: SimpleCommand = {
    words,
    program: name && (name.literal ? name.value : expandPlainly(state, name.value)),
    assignments: Object.fromEntries(assignments.map((item) => [item.name, assignedValue(item)])),
    redirects: [...node.redirects.map(toRedirect), ...place.redirects],
    source: text.slice(node.pos, node.end),
    directory: state.directory,
    upstream,
    piped,
    background,
    substitutedIn,
    definedIn,
    loops: place.loops,
    negated: place.negated,
    certain,
    decisive,
  };
  // A heredoc's body lies outside the command's source.
  if (node.redirects.length > 0 || mayHoldSubstitution(command.source)) {
    visitSubstitutions([node.name, node.prefix, node.suffix], { ...place, substitutedIn: command });
  }
  line.commands.push(command);
  applyEffect(state, command);
}

function visitSubstitutions(node: unknown, place: Place): void {
  for (const script of substitutionsIn(node)) {
    const background = place.background === 'no' ? 'no' : 'within';
    visitScript(script, { ...inSubshell(place), ...UNSEEN, background, redirects: [], piped: false });
  }
}

function inSubshell(place: Place): Place {
  return { ...place, state: { ...place.state }, exitIsDecisive: place.decisive };
}
