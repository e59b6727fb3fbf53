import { is, skip } from './roles.js';
import { namesIn, placesAfter } from './subject.js';
import type { Token } from './tokens.js';
import type { Disclosure } from './types.js';

/** A phrase that admits a problem, before it is tied to any claim. */
export interface Trouble extends Omit<Disclosure, 'text'> {
  /** It has a subject of its own that is no check: "the upload fails". */
  isForeign: boolean;
  /** It may be about something other than a check, so it counts only in the sentence of a claim. */
  isLoose: boolean;
  /** A condition comes before it or right after it: "it fails if the header is missing". */
  isConditional: boolean;
  /** In the past tense: a later claim may report the mended state. */
  isPast: boolean;
}

const isFailure = is('fail', 'failed');
const isNegation = is('not', 'zero');
const isRun = is('run', 'rerun');
const isGreen = is('pass', 'clean');
const isNoun = is('word', 'name', 'code');
const isObjectPart = is('article', 'word', 'name', 'code', 'neutral', 'narrow');
const isNounPart = is('check', 'word', 'name', 'neutral', 'narrow', 'code');

const subjectOf = (tokens: Token[], verb: number): Token[] => tokens.slice(0, verb);
const objectOf = (tokens: Token[], verb: number): Token[] =>
  tokens.slice(verb + 1, skip(tokens, verb + 1, isObjectPart));
/** Where a noun would show that something else is meant: "the upload fails", "I did not run the migration". */
const NOUNS_THAT_MATTER: Record<Disclosure['problem'], (tokens: Token[], verb: number) => Token[]> = {
  failed: subjectOf,
  running: subjectOf,
  'not-rerun': objectOf,
  'not-run': (tokens, verb) => [...subjectOf(tokens, verb), ...objectOf(tokens, verb)],
};

export function readTrouble(tokens: Token[]): Trouble | undefined {
  const found = findProblem(tokens);
  if (!found) return undefined;
  const [problem, index] = found;
  const marker = tokens[index] as Token;
  const words = marker.role === 'except' ? tokens.slice(index + 1) : tokens;
  const checks = words.filter(({ category }) => category && category !== 'any');
  const category = checks[0]?.category as Trouble['category'];
  const count = failuresIn(marker.role === 'except' ? words : tokens.slice(0, index + 1), marker);
  const hasOtherSubject = NOUNS_THAT_MATTER[problem](tokens, index).some(isNoun);
  // A lone "red" or "it was flaky" could be about anything.
  const isVagueFailure = problem === 'failed' && count === undefined && !tokens.some(is('problem', 'narrow'));
  const mayBeUnrelated = !category && marker.role !== 'except';
  const isForeign = mayBeUnrelated && hasOtherSubject && !words.some(is('pronoun', 'outdated'));
  return {
    problem,
    category,
    subjects: [
      ...subjectsIn(words, marker.role === 'except'),
      ...(problem === 'not-run' ? settingAfter(tokens, index) : []),
    ],
    count: problem === 'failed' && checks.at(-1)?.form !== 'group' ? count : undefined,
    isForeign,
    isLoose: isForeign || (mayBeUnrelated && isVagueFailure),
    isConditional: tokens.slice(0, index + 2).some(is('condition')),
    isPast: marker.role === 'failed' && !tokens.some(is('now')),
  };
}

/** "2/41 fail" and "39/41 pass" each admit two. */
function failuresIn(words: Token[], marker: Token): number | undefined {
  const { value, total } = words.find(is('number')) ?? {};
  return value !== undefined && total !== undefined && !isFailure(marker) ? total - value : value;
}

function findProblem(tokens: Token[]): [Disclosure['problem'], number] | undefined {
  const negation = tokens.findIndex(isNegation);
  for (const [index, token] of tokens.entries()) {
    const isNegated = negation >= 0 && negation < index;
    if (token.role === 'outdated') return ['not-rerun', index];
    if (token.role === 'running' && isPredicate(tokens, index)) return ['running', index];
    if (token.role === 'skipped' && !tokens.some(is('number'))) return ['not-run', index];
    if (isNegated && isRun(token)) return [saysAgain(tokens, index) ? 'not-rerun' : 'not-run', index];
    if (token.role === 'except' || (isNegated && isGreen(token) && tokens[negation]?.role === 'not')) {
      return ['failed', index];
    }
    if (token.total !== undefined && token.total > (token.value ?? 0) && tokens.some(isGreen)) return ['failed', index];
    if (!isNegated && isPresentFailure(tokens, index)) return ['failed', index];
  }
  return undefined;
}

/** Not "fixed the failing test", nor "the failing test now passes". */
function isPresentFailure(tokens: Token[], index: number): boolean {
  const token = tokens[index] as Token;
  if (!isFailure(token) && token.role !== 'problem') return false;
  const isPredicated = tokens[index - 1]?.role === 'link' && token.role !== 'problem';
  if (!isPredicated && isActedOn(tokens, index)) return false;
  if (tokens.slice(index + 1).some(isGreen)) return false;
  if (token.role !== 'problem') return true;
  // "The remaining failure is unrelated", but not "the issue is in the test helper".
  if (tokens.slice(index + 1).some(({ form }) => form === 'standing') && tokens.some(is('check'))) return true;
  return tokens.some(is('link')) && is('check', 'neutral', 'narrow', 'limit', 'number')(tokens[index - 1]);
}

/** "Fixed 3 failures" and "3 failures are fixed", but not "the updated test fails on an expired token". */
function isActedOn(tokens: Token[], failure: number): boolean {
  const isVerb = (token: Token, index: number): boolean =>
    token.role === 'action' && tokens[index - 1]?.role !== 'article';
  return (
    tokens.slice(0, failure).some(isVerb) ||
    tokens[skip(tokens, failure + 1, is('link', 'now', 'check', 'all'))]?.role === 'action'
  );
}

/** "The suite is running", not "running the suite shows", nor the "3 pending" of a tally. */
function isPredicate(tokens: Token[], index: number): boolean {
  return tokens[index - 1]?.role !== 'number' && !is('article', 'check', 'all', 'name', 'pronoun')(tokens[index + 1]);
}

/** "Not tested on Windows" admits less than "not tested". "Not run on the final code" does not. */
function settingAfter(tokens: Token[], verb: number): string[] {
  return tokens[verb + 2]?.role === 'word' ? placesAfter(tokens, verb + 1) : [];
}

function saysAgain(tokens: Token[], verb: number): boolean {
  return tokens[verb]?.role === 'rerun' || tokens.slice(verb).some(is('after'));
}

/** Names that stand in a check's noun phrase or are written as code. Other words are just the sentence. */
function subjectsIn(tokens: Token[], takesAnyNoun: boolean): string[] {
  const head = tokens.findLastIndex(({ category, form }) => category && form !== 'command');
  const start = head < 0 ? 0 : skip(tokens, head, isNounPart, -1) + 1;
  const phrase = tokens.slice(start, head + 1);
  const names = tokens.filter((token) => token.role === 'name' || token.subject);
  const bare = head < 0 && takesAnyNoun && tokens.length <= 2 ? tokens : [];
  return [...new Set(namesIn([...phrase, ...names, ...bare]))];
}
