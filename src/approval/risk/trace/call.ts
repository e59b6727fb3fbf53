import { posix } from 'node:path';
import type { Redirect, SimpleCommand } from '../../../shell/types.js';
import type { Call } from '../types.js';
import { type Expander, expandValue, expandWord } from './expand.js';
import { DECLARERS, referencesIn } from './variables.js';

const DUPLICATES_DESCRIPTOR = /^(?:\d+-?|-)$/;
const COMPLEX_EXPANSION = /\$(?:\(\(|\[|\{\w*[^\w}])/;

/** Expands the words and redirects of a command. */
export function toCall(command: SimpleCommand, directory: string, expander: Expander): Call {
  const globs = new Set<string>();
  const argv = command.words.flatMap((word) => {
    const isDeclaration =
      !word.literal && /^\w+=/.test(word.source) && DECLARERS.includes(command.words[0]?.value ?? '');
    const fields = isDeclaration ? [expandValue(word, expander)] : expandWord(word, expander);
    for (const field of fields) if ((word.pattern || !word.literal) && /[*?[]/.test(field)) globs.add(field);
    return fields;
  });
  const targets = (redirects: Redirect[]) =>
    redirects.flatMap(({ target }) => (target ? expandWord(target, expander) : []));
  const files = command.redirects.filter(namesFile);
  return {
    ...named(argv),
    globs,
    directory,
    assigns: Object.keys(command.assignments),
    inputFiles: targets(files.filter(({ operator }) => operator.startsWith('<'))),
    outputFiles: targets(files.filter(({ operator }) => operator.includes('>'))),
    appendedFiles: targets(files.filter(({ operator }) => operator.endsWith('>>'))),
    input: inlineInput(command.redirects, expander),
    transparent: false,
    guessed: false,
    background: command.background !== 'no',
    source: command.source,
  };
}

export function named(argv: string[]): Pick<Call, 'argv' | 'program' | 'args'> {
  return { argv, program: posix.basename(argv[0] ?? ''), args: argv.slice(1) };
}

function namesFile({ operator, target }: Redirect): boolean {
  return target !== undefined && !(operator.endsWith('&') && DUPLICATES_DESCRIPTOR.test(target.value));
}

/** A heredoc's text is left as written: a shell that is fed it expands it in the same way. */
function inlineInput(redirects: Redirect[], expander: Expander): string | undefined {
  const inputs = redirects.flatMap(({ input }) => input ?? []);
  for (const { input = '' } of redirects.filter(({ expands }) => expands)) {
    if (COMPLEX_EXPANSION.test(input)) expander.onEvaluation();
    for (const name of referencesIn(input)) expander.variable(name);
  }
  return inputs.length > 0 ? inputs.join('\n') : undefined;
}
