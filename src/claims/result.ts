import { is, skip } from './roles.js';
import {
  isHead,
  limitsToSomeCode,
  narrowed,
  nounPhraseStart,
  placesAfter,
  readSubjects,
  type Subject,
} from './subject.js';
import type { Token } from './tokens.js';
import type { Role } from './vocabulary.js';

/** A phrase that reports success, hedged or not. */
export interface Success extends Parties {
  result: Token;
  /** It says "all" or "everything" outside its subject. */
  isTotal: boolean;
  /** It points back: "they pass", "both pass". */
  refersBack: boolean;
  count?: number;
  /** The index at which the predicate ends. */
  end: number;
}

interface Parties {
  /** Empty when the phrase leaves them to its context: "all passing". */
  subjects: Subject[];
  /** They follow the verb: "it passes lint". */
  takesObjects?: boolean;
}

const ADVERBS: Role[] = [
  'link',
  'now',
  'local',
  'repetition',
  'all',
  'done',
  'number',
  'well',
  'tick',
  'modal',
  'limit',
  'past',
];

const isResult = is('pass', 'clean', 'well', 'done', 'tick');
const isBeforeResult = is(...ADVERBS, 'run', 'rerun', 'not', 'with', 'narrow', 'neutral', 'pronoun');
const isAfterResult = is(...ADVERBS, 'clean', 'pass');
const opensAdjunct = is('preposition', 'after', 'with', 'except', 'zero', 'condition', 'remote', 'skipped');
const opensQualifier = is('preposition', 'after', 'except', 'speaker', 'action', 'skipped');
const opensObject = is('article', 'name', 'pronoun', 'check', 'particle', 'narrow');
const isApposition = is('step', 'name', 'number');
const isStandIn = is('pronoun', 'narrow', 'article', 'neutral', 'speaker', 'step', 'with');
const isLink = is('link', 'now', 'local');
const isAction = is('action');
const PATH = /^\D.*[./_]/;

export function readSuccess(tokens: Token[]): Success | undefined {
  for (const [index, result] of tokens.entries()) {
    const parties = isResult(result) ? partiesOfResult(tokens, index) : partiesOfVerb(tokens, index);
    if (!parties) continue;
    const before = tokens.slice(skip(tokens, index - 1, isBeforeResult, -1) + 1, index);
    const end = skip(tokens, index + 1, isAfterResult);
    const around = [...before, ...tokens.slice(index + 1, end)];
    const count = is('pass', 'tick')(result) ? countAmong(around) : undefined;
    if (count === 0 || parties.subjects.some((subject) => subject.count === 0)) return undefined;

    const places = placesAfter(tokens, end).filter((place) => PATH.test(place));
    const isLimited = limitsToSomeCode(tokens, end);
    const placed = (subject: Subject) => narrowed(isLimited ? { ...subject, scope: 'some' } : subject, places);
    // "Tests pass with no lint errors"
    const further = tokens[end]?.role === 'with' ? (readSuccess(tokens.slice(end + 1))?.subjects ?? []) : [];
    return {
      subjects: [...parties.subjects.map(placed), ...further],
      takesObjects: parties.takesObjects,
      result,
      isTotal: around.some(is('all')),
      refersBack: before.some(is('pronoun', 'narrow')),
      count,
      end,
    };
  }
  return undefined;
}

/** Undefined when the word has another sense here, as in "the test passes a mock". */
function partiesOfResult(tokens: Token[], index: number): Parties | undefined {
  const result = tokens[index] as Token;
  const end = skip(tokens, index + 1, isAfterResult);
  const linkStart = skip(tokens, index - 1, isBeforeResult, -1) + 1;
  const head = findHead(tokens, linkStart, result.role === 'pass' || tokens.slice(linkStart, index).some(isLink));
  const subjects = head < 0 ? [] : readSubjects(tokens, head);

  const isComplete = end === tokens.length || opensAdjunct(tokens[end]);
  if (!isComplete && (opensObject(tokens[end]) || !isTally(result, subjects, tokens[index - 1])))
    return objectsOf(tokens, index);
  if (!suits(result, tokens[head], tokens)) return undefined;

  if (head < 0) {
    if (!tokens.slice(0, linkStart).every(isStandIn)) return undefined;
    // "No errors from tsc"
    const isFromTool =
      result.value === 0 && tokens.slice(end).some(({ form }) => form === 'tool' || form === 'command');
    return isFromTool ? objectsOf(tokens, end) : { subjects };
  }
  if (subjects.length === 0) return undefined;
  // "Validation passed with 312 tests"
  const hasDetails = tokens[head]?.category === 'any' && tokens[end]?.role === 'with';
  return (hasDetails && objectsOf(tokens, end)) || { subjects };
}

/** "All 41 tests pass" is a report whatever word comes next. */
function isTally({ role, form }: Token, [subject]: Subject[], before: Token | undefined): boolean {
  const isCounted = subject?.scope === 'all' || (subject?.count ?? before?.value) !== undefined;
  return subject?.category === 'test' && isCounted && role === 'pass' && form !== 'ambiguous';
}

/** The weaker words of success need the right company. */
function suits({ role, form }: Token, noun: Token | undefined, tokens: Token[]): boolean {
  const isProgram = noun?.form === 'command' || noun?.form === 'tool';
  if (form === 'opinion')
    return isProgram || (noun !== undefined && noun.category !== 'test' && noun.category !== 'any');
  if (role === 'clean') return noun?.form !== 'kind';
  if (role === 'done') return noun?.category === 'build' && noun.form !== 'verb';
  // "[x] Run the tests" and "[x] Speed up lint" are tasks.
  if (form === 'box' && is('run', 'rerun', 'word')(tokens[0])) return false;
  if (role === 'tick') return !tokens.some(isAction) && noun?.form !== 'named';
  if (role !== 'well' || tokens.some(is('run', 'rerun', 'done'))) return true;
  // "Both packages build cleanly" has a verb, and "the tests are fine" is an opinion.
  return noun !== undefined && (noun.category !== 'test' || isProgram) && noun.form !== 'single';
}

/** The check that the words before `end` are about, or -1. */
function findHead(tokens: Token[], end: number, mayBeQualified: boolean): number {
  for (let head = 0; head < end; head++) {
    if (!isHead(tokens, head)) continue;
    const start = nounPhraseStart(tokens, head);
    // Neither "the flag for tests passes" nor "no tests passed" is about passing tests.
    if (is('preposition', 'particle', 'zero')(tokens[start - 1])) continue;
    const rest = skip(tokens, head + 1, isApposition);
    if (rest >= end) return head;
    // "The tests for the parser pass", but not "added tests for the second pass".
    const isObject = tokens.slice(0, start).some(isAction);
    const dangles = is('preposition', 'article', 'particle')(tokens[end - 1]);
    const isQualified = opensQualifier(tokens[rest]) && !isObject && !dangles;
    if (isQualified && (mayBeQualified || tokens[head]?.form === 'command')) return head;
  }
  return -1;
}

/** "passes all tests", "41 passing tests". */
function objectsOf(tokens: Token[], verb: number): Parties | undefined {
  const result = tokens[verb] as Token;
  const before = tokens[verb - 1];
  const head = tokens.findIndex((_, index) => index > verb && isHead(tokens, index));
  if (head < 0 || is('clean', 'well', 'done')(result)) return undefined;
  if (is('article', 'preposition', 'particle', 'action', 'zero')(before)) return undefined;

  const start = Math.max(nounPhraseStart(tokens, head), verb + 1);
  const end = skip(tokens, head + 1, is('well', 'now', 'local', 'tick', 'step', 'clean'));
  const isWhole = end === tokens.length || (opensAdjunct(tokens[end]) && result.role !== 'tick');
  if (skip(tokens, verb + 1, isLink) !== start || !isWhole) return undefined;

  const counts = before?.role === 'number' ? [before] : [];
  const subjects = readSubjects([...counts, ...tokens.slice(start)], counts.length + head - start);
  const [subject] = subjects;
  const mayMeanVia = result.form === 'ambiguous' && !isLink(before) && !isLink(tokens[verb + 1]);
  // "Passes the check" and "通过测试" need an "all" to be claims.
  const isVague = mayMeanVia || (subject?.category === 'any' && !subject.command);
  return subject && (!isVague || subject.scope === 'all') ? { subjects, takesObjects: true } : undefined;
}

/** "It compiles", with no other word of success. */
function partiesOfVerb(tokens: Token[], index: number): Parties | undefined {
  const form = tokens[index]?.form;
  if (form !== 'statement' && form !== 'verb') return undefined;
  const isSaidOfCode = is('code', 'pronoun', 'all')(tokens[skip(tokens, index - 1, isLink, -1)]);
  const end = skip(tokens, index + 1, is('link', 'now', 'local', 'tick'));
  // "It now compiles on Windows" is news, while "it compiles in the browser" may describe a design.
  const isNews = isLink(tokens[index - 1]) || tokens.slice(0, index).some(is('run'));
  const isWhole = end === tokens.length || (isNews && is('preposition', 'with', 'after')(tokens[end]));
  return isWhole && (form === 'statement' || isSaidOfCode) ? { subjects: readSubjects(tokens, index) } : undefined;
}

/** Not the numbers of "100% pass" and "20/20 runs passed". */
function countAmong(tokens: Token[]): number | undefined {
  const index = tokens.findIndex(is('number'));
  const unit = tokens[index + 1];
  return unit?.text === '%' || unit?.role === 'run' ? undefined : tokens[index]?.value;
}
