import { quoteAll } from '../../../shell/quote.js';
import type { SimpleCommand } from '../../../shell/types.js';
import type { Call } from '../types.js';
import { SOMETHING } from '../unknown.js';
import { expandWord } from './expand.js';
import { expanderFor, type Scope } from './scope.js';
import type { Script } from './scripts.js';
import type { Assignment } from './variables.js';

/** Gives the variables of the loops around a command all their values, and returns their names. */
export function bindLoops({ loops = [] }: SimpleCommand, directory: string, scope: Scope): string[] {
  const expander = expanderFor(scope, directory, new Map());
  for (const { name, values } of loops) {
    if (scope.budget.left < 0) scope.trace.doubt ??= 'its loops are too long to follow';
    const fields = (scope.budget.left < 0 ? [] : values).flatMap((word) => expandWord(word, expander));
    scope.budget.left -= fields.length;
    scope.variables.set(name, fields.length > 0 ? fields : [SOMETHING]);
  }
  return loops.map(({ name }) => name);
}

export function assign(assigned: Assignment[], replaces: boolean, { variables, trace }: Scope): void {
  for (const name of new Set(assigned.map(([assignee]) => assignee))) {
    // Loops and subshells decide which of two values holds, and neither is followed.
    if (variables.has(name)) trace.shellEffect ??= 'it gives a variable more than one value';
    if (replaces) variables.delete(name);
  }
  for (const [name, value] of assigned) variables.set(name, [...(variables.get(name) ?? []).slice(-16), value]);
}

export function noteAliases({ program, args }: Call, { aliases }: Scope): void {
  if (program === 'unalias') for (const name of args) aliases.delete(name);
  if (program !== 'alias') return;
  for (const definition of args) {
    const equals = definition.indexOf('=');
    if (equals > 0) aliases.set(definition.slice(0, equals), definition.slice(equals + 1));
  }
}

/** What a call becomes if the shell expands an alias that the line has defined. */
export function aliasedBy({ argv: [name = ''], args }: Call, { aliases }: Scope): Script | undefined {
  return aliases.has(name) ? { text: `${aliases.get(name)} ${quoteAll(args)}`, language: 'shell' } : undefined;
}

export function noteFunction(command: SimpleCommand, name: string, { trace, functions }: Scope): void {
  trace.shellEffect ??= 'it defines a function, which can stand in for any program';
  const multiplies = command.piped || command.background !== 'no';
  const callee = command.words[0]?.value ?? '';
  const recurses = callee === name || functions.get(callee)?.some(({ words }) => words[0]?.value === name);
  if (multiplies && recurses) trace.forkBomb = true;
  if (!functions.has(name)) functions.set(name, []);
  functions.get(name)?.push({ ...command, definedIn: undefined });
}
