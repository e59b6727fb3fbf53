import type * as Bash from 'unbash';
import type { Redirect, Word } from './types.js';

const FIXED_PARTS = new Set(['Literal', 'SingleQuoted', 'AnsiCQuoted', 'Glob', 'ExtendedGlob', 'BraceExpansion']);
const PATTERN_PARTS = new Set(['Glob', 'ExtendedGlob', 'BraceExpansion']);
const OPENS_SUBSTITUTION = /[`(]|\$\{[\s|]/;

export function toWord(node: Bash.Word): Word {
  const parts = node.parts ?? [];
  const pattern = parts.some((part) => PATTERN_PARTS.has(part.type));
  return { value: node.value, literal: parts.every(isFixed), pattern, source: node.text };
}

export function assignedValue({ value, text }: Bash.Assignment): Word {
  return value.type === 'Word' ? toWord(value) : { value: text, literal: false, pattern: false, source: text };
}

/** `export A=1` has an assignment where other commands have a word. */
export function toArgument(node: Bash.CommandArgument): Word {
  if (node.type === 'Word') return toWord(node);
  const word = assignedValue(node);
  return { ...word, value: `${node.name}=${word.value}`, source: node.text };
}

export function toRedirect(node: Bash.Redirection): Redirect {
  const { operator } = node;
  const descriptor = node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : undefined;
  if (node.type === 'HereDoc') return { operator, descriptor, input: node.body.text, ...expansion(node.body) };
  if (node.type === 'HereString')
    return { operator, descriptor, input: node.target?.value ?? '', ...expansion(node.target) };
  return { operator, descriptor, target: node.target && toWord(node.target) };
}

export function mayHoldSubstitution(text: string): boolean {
  return OPENS_SUBSTITUTION.test(text);
}

/** The scripts of the outermost command and process substitutions anywhere below `node`. */
export function substitutionsIn(node: unknown, found: Bash.ParsedScript[] = []): Bash.ParsedScript[] {
  if (typeof node !== 'object' || node === null) return found;
  if ('text' in node && typeof node.text === 'string' && !mayHoldSubstitution(node.text)) return found;
  if ('script' in node) {
    if (node.script) found.push(node.script as Bash.ParsedScript);
    return found;
  }
  // unbash computes these children lazily, on the prototype, where Object.values does not look.
  const { parts, expression, value, index, elements } = node as Record<string, unknown>;
  const children = new Set([...Object.values(node), parts, expression, value, index, elements]);
  for (const child of children) substitutionsIn(child, found);
  return found;
}

function expansion(input: Bash.HereDocBody | Bash.Word | undefined): Pick<Redirect, 'expands'> {
  return input?.parts?.every(isFixed) === false ? { expands: true } : {};
}

function isFixed(part: Bash.WordPart): boolean {
  const inner = 'parts' in part ? (part.parts ?? []) : [];
  return (FIXED_PARTS.has(part.type) || part.type === 'DoubleQuoted') && inner.every(isFixed);
}
