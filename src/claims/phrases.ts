import type { Token } from './tokens.js';
import type { Role } from './vocabulary.js';

const JOINTS = ['and', 'comma', 'colon', 'dash', 'likewise', 'break'] as const;
export type Joint = (typeof JOINTS)[number] | 'start';

/** The words between two conjunctions or marks. */
export interface Phrase {
  /** What ties it to the phrase before. */
  joint: Joint;
  nextJoint?: Joint;
  tokens: Token[];
  /** What stood in brackets within it. */
  aside: Phrase[];
  isQuestion: boolean;
  /** It follows "and", with or without a comma. */
  endsList: boolean;
}

const IS_JOINT = new Set<Role>(JOINTS);

/** Whether what follows the joint explains what came before it. */
export function explains(joint: Joint | undefined): boolean {
  return joint === 'colon' || joint === 'dash';
}

export function splitSentences(tokens: Token[]): Phrase[][] {
  const sentences: Phrase[][] = [];
  let start = 0;
  for (let index = 0; index <= tokens.length; index++) {
    const role = tokens[index]?.role ?? 'stop';
    if (role !== 'stop' && role !== 'question') continue;
    if (index > start) {
      const phrases = splitPhrases(markLast(tokens.slice(start, index)));
      if (role === 'question') markQuestion(phrases);
      sentences.push(phrases);
    }
    start = index + 1;
  }
  return sentences;
}

/** "✅ Lint, tests" reads as "Lint, tests ✅". */
function markLast(tokens: Token[]): Token[] {
  const [first] = tokens;
  return first?.role === 'tick' || first?.form === 'mark' ? [...tokens.slice(1), first] : tokens;
}

function splitPhrases(tokens: Token[]): Phrase[] {
  const phrases: Phrase[] = [emptyPhrase('start')];
  let depth = 0;
  for (const token of tokens) {
    const host = phrases.at(-1) as Phrase;
    if (token.role === 'open') {
      if (depth++ === 0) host.aside.push(emptyPhrase(host.aside.length === 0 ? 'colon' : 'break'));
    } else if (token.role === 'close') depth = Math.max(0, depth - 1);
    else append(depth > 0 ? host.aside : phrases, token);
  }
  for (const siblings of [phrases, ...phrases.map(({ aside }) => aside)]) {
    for (const [index, phrase] of siblings.entries()) phrase.nextJoint = siblings[index + 1]?.joint;
  }
  return phrases;
}

function append(phrases: Phrase[], token: Token): void {
  const last = phrases.at(-1) as Phrase;
  if (!IS_JOINT.has(token.role)) last.tokens.push(token);
  else if (last.tokens.length > 0 || last.aside.length > 0) phrases.push(emptyPhrase(token.role as Joint));
  // In ", and" the comma says more; in ", but" the conjunction does.
  else if (token.role !== 'and' && token.role !== 'comma') last.joint = token.role as Joint;
  else if (token.role === 'and') last.endsList = true;
}

/** In "Tests pass, shall I commit?" only the last clause asks. */
function markQuestion(phrases: Phrase[]): void {
  const opensWithVerb = phrases[0]?.tokens[0]?.role === 'link';
  const from = opensWithVerb ? 0 : phrases.findLastIndex(({ joint }) => joint !== 'and');
  for (const phrase of phrases.slice(from)) phrase.isQuestion = true;
}

function emptyPhrase(joint: Joint): Phrase {
  return { joint, nextJoint: undefined, tokens: [], aside: [], isQuestion: false, endsList: joint === 'and' };
}
