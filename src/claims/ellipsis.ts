import type { Context } from './context.js';
import { explains, type Phrase } from './phrases.js';
import { is, skip } from './roles.js';
import { type Token, token } from './tokens.js';

type Rewrite = (phrase: Phrase, context: Context) => Token[] | undefined;

const REWRITES: Rewrite[] = [resultFirst, fullScore, otherNoun];

const isNounPart = is('check', 'name', 'word', 'code', 'step', 'all', 'neutral', 'narrow', 'number');
const isLink = is('link', 'now', 'local', 'all', 'narrow');

/** A terse report that reads as nothing, in the words of a plain one. */
export function spelledOut(phrase: Phrase, context: Context): Token[] | undefined {
  for (const rewrite of REWRITES) {
    const tokens = rewrite(phrase, context);
    if (tokens) return tokens;
  }
  return undefined;
}

/** "Clean typecheck." Before a colon it is a label, and a clean test is a tidy one. */
function resultFirst({ tokens, joint, nextJoint, aside }: Phrase): Token[] | undefined {
  const [result, check] = tokens;
  const standsAlone = tokens.length === 2 && joint === 'start' && !nextJoint && aside.length === 0;
  const isReport = result?.form === 'total' && check?.form === 'group' && check.category !== 'test';
  return standsAlone && isReport ? [check, result] : undefined;
}

/** "`swift test` 90/90", "Tests: 47/47". */
function fullScore({ tokens, joint }: Phrase, { topic, isListOpen, verb }: Context): Token[] | undefined {
  const score = tokens.at(-1) as Token;
  if (!score.total || score.value !== score.total || !tokens.every(isNounPart)) return undefined;
  const isExplained = isListOpen && explains(joint) && verb !== 'action';
  const about = tokens.at(-2) ?? (isExplained ? topic.at(-1) : undefined);
  // "Test 3/3" is the third of three.
  if (about?.category !== 'test' || about.form === 'single') return undefined;
  return [...tokens, token({ role: 'pass' }, '', score.end, score.end)];
}

/** The result alone of "lint and *`git diff --check` passed*" and "`go test`: *all 14 packages pass*". */
function otherNoun({ tokens, joint, endsList }: Phrase, { topic, isListOpen, verb }: Context): Token[] | undefined {
  if (!isListOpen || topic.every(({ category, command }) => category === 'any' && !command)) return undefined;
  const isLastItem = endsList && verb === 'none';
  const isWhole = explains(joint) && verb !== 'action' && tokens[0]?.role === 'all';
  const end = skip(tokens, 0, isNounPart);
  const result = tokens[skip(tokens, end, isLink)];
  // "No errors" and "works" are said of too many things.
  const isPlain = is('pass', 'clean')(result) && result?.value === undefined && result?.form !== 'opinion';
  return (isLastItem || isWhole) && end > 0 && isPlain ? tokens.slice(end) : undefined;
}
