import type * as Bash from 'unbash';
import { parse } from 'unbash';
import { parseCommandLine } from '../../../shell/parse.js';
import type { Word } from '../../../shell/types.js';
import { MAYBE_EMPTY, SOMETHING } from '../unknown.js';

export interface Expander {
  home: string;
  variable(name: string): string | undefined;
  /** What a command substitution prints. */
  outputOf(script: string): string;
  /** The name under which a process substitution can be read. */
  fileOf(script: string): string;
  /** Called for an expansion that can assign a variable or run what one holds. */
  onEvaluation(): void;
  /** Called when a value is the likely one, but not the only possible one. */
  onGuess(): void;
}

/** No argument can hold a NUL, so it can mark where the shell splits a word. */
export const FIELD_BREAK = '\0';

const MOST_ALTERNATIVES = 256;
const LONGEST_VALUE = 65_536;
const TILDE = /^(?<option>\w+=)?~(?<user>[\w.+-]*)(?=\/|$)/;
const CONSTANT_ARITHMETIC = /^\$\(\([\d\s+*/%()-]*$/;
const PLAIN_OPERATIONS = ['Default', 'Remove', 'Replace', 'CaseModification'];
const ARRAY = /^\w+=\((.*)\)$/s;
const FIXED_INDEX = /^(?:[@*]|\s*-?\d+)$/;

/** The arguments that a word becomes. Globs are left as they are. */
export function expandWord(word: Word, expander: Expander): string[] {
  const mayVanish = !/["']/.test(word.source);
  const fields = alternatives(word, expander, false).flatMap((text) => text.split(FIELD_BREAK));
  return fields.filter((field) => field !== '' || !mayVanish);
}

/** A word as the right side of an assignment, which is not split. */
export function expandValue(word: Word, expander: Expander): string {
  const elements = ARRAY.exec(word.source)?.[1];
  const value = elements === undefined ? alternatives(word, expander, true).join(' ') : expandArray(elements, expander);
  return value.length > LONGEST_VALUE ? SOMETHING : value;
}

function expandArray(elements: string, expander: Expander): string {
  expander.onEvaluation();
  const words = parseCommandLine(`: ${elements}`).commands.at(-1)?.words.slice(1) ?? [];
  return words.flatMap((word) => expandWord(word, expander)).join(FIELD_BREAK);
}

function alternatives(word: Word, expander: Expander, quoted: boolean): string[] {
  if (word.literal && !word.pattern) return [expandTilde(word.value, word.source, expander)];
  const node = parseWord(word.source);
  if (node) return expandNode(node, expander, quoted);
  expander.onEvaluation();
  return [SOMETHING];
}

function parseWord(source: string): Bash.Word | undefined {
  const { commands, errors } = parse(`: ${source}`);
  const command = commands[0]?.command;
  const node = command?.type === 'Command' && command.args.length === 1 ? command.args[0] : undefined;
  return node?.type === 'Word' && !errors?.length ? node : undefined;
}

function expandNode(node: Bash.Word, expander: Expander, quoted: boolean): string[] {
  let texts = [node.parts ? '' : node.value];
  for (const part of node.parts ?? []) {
    const endings =
      part.type === 'BraceExpansion' ? expandBraces(part, expander) : [expandPart(part, expander, quoted)];
    if (texts.length * endings.length > MOST_ALTERNATIVES) expander.onEvaluation();
    texts = texts.flatMap((text) => endings.map((ending) => text + ending)).slice(0, MOST_ALTERNATIVES);
  }
  return texts.map((text) => expandTilde(text, node.text, expander));
}

function expandTilde(text: string, source: string, expander: Expander): string {
  if (!TILDE.test(source)) return text;
  return text.replace(TILDE, (_, option = '', user) => {
    const special: Record<string, string | undefined> = { '': expander.home, '+': expander.variable('PWD') };
    return option + (special[user] ?? `/home/${user}`);
  });
}

function expandBraces({ text }: Bash.BraceExpansionPart, expander: Expander): string[] {
  const inner = text.slice(1, -1);
  if (/^\d+\.\.\d+$/.test(inner)) return inner.split('..');
  if (/[{}]/.test(inner) || !inner.includes(',')) expander.onEvaluation();
  return inner.split(',').flatMap((item) => {
    if (item === '') return [''];
    const node = item.includes('{') ? undefined : parseWord(item);
    if (!node) expander.onEvaluation();
    return node ? expandNode(node, expander, false) : [SOMETHING];
  });
}

function expandPart(part: Bash.WordPart, expander: Expander, quoted: boolean): string {
  const split = (text: string) => (quoted ? text : text.replace(/\s+/g, FIELD_BREAK));
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => expandPart(child, expander, true)).join('');
    case 'SimpleExpansion':
      return split(expander.variable(part.text.slice(1)) ?? MAYBE_EMPTY);
    case 'ParameterExpansion':
      return split(expandParameter(part, expander));
    case 'CommandExpansion':
      return split(expander.outputOf(part.text.slice(part.text.startsWith('`') ? 1 : 2, -1)).trim());
    case 'ProcessSubstitution':
      return expander.fileOf(part.text.slice(2, -1));
    case 'ArithmeticExpansion':
      if (!CONSTANT_ARITHMETIC.test(part.text)) expander.onEvaluation();
      return SOMETHING;
    case 'ExtendedGlob':
      // To zsh this is a glob qualifier, which can run a command.
      expander.onEvaluation();
      return '*';
    default:
      return 'value' in part ? part.value : part.text;
  }
}

function expandParameter(part: Bash.ParameterExpansionPart, expander: Expander): string {
  const { operation, prefix, index } = part;
  if (mayEvaluate(part)) expander.onEvaluation();
  const value = expander.variable(part.parameter);
  if (prefix || (index && index.text !== '@')) return SOMETHING;
  if (!operation) return value ?? MAYBE_EMPTY;
  if (operation.type === 'Remove' && operation.operand.text === '/') return value?.replace(/\/$/, '') ?? MAYBE_EMPTY;
  if (operation.type !== 'Default' || operation.operator.endsWith('+')) return SOMETHING;
  if (value) return value;
  if (operation.operator.endsWith('?')) return SOMETHING;
  // The default is what does harm, but the variable may be set to anything.
  expander.onGuess();
  return expandNode(operation.operand, expander, true).join(' ') || MAYBE_EMPTY;
}

/** Subscripts and offsets are arithmetic, and bash's arithmetic runs substitutions that it finds in variables. */
function mayEvaluate({ operation, prefix, index, text }: Bash.ParameterExpansionPart): boolean {
  const isNested = /[$`]/.test(text.slice(1));
  const hasIndex = index !== undefined && !FIXED_INDEX.test(index.text);
  const isPlain = !operation || (PLAIN_OPERATIONS.includes(operation.type) && !operation.operator.endsWith('='));
  return prefix === '!' || isNested || hasIndex || !isPlain;
}
