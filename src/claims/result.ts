import { is, skip } from './roles.js';
import { isHead, nounPhraseStart, placesAfter, readSubjects, type Subject } from './subject.js';
import type { Token } from './tokens.js';

/** A phrase that reports success, hedged or not. */
export interface Success {
  /** Empty when the phrase leaves them to its context: "all passing". */
  subjects: Subject[];
  result: Token;
  /** It says "all" or "everything" outside its subject. */
  isTotal: boolean;
  /** It points back: "they pass", "both pass". */
  refersBack: boolean;
  count?: number;
}

const isResult = is('pass', 'clean', 'well', 'done', 'tick');
const isLink = is('link', 'now', 'all', 'run', 'rerun', 'done', 'number', 'well', 'tick', 'modal', 'past', 'not');
const isBeforeResult = (token: Token | undefined): boolean =>
  isLink(token) || is('with', 'narrow', 'neutral', 'pronoun')(token);
const isAfterResult = is('link', 'now', 'all', 'number', 'well', 'tick', 'clean', 'pass', 'past', 'modal', 'done');
const opensAdjunct = is('preposition', 'after', 'with', 'except', 'zero', 'condition', 'remote', 'skipped');
const opensQualifier = is('preposition', 'after', 'except', 'speaker', 'action', 'skipped');
const isApposition = is('step', 'name', 'number');
const isStandIn = is('pronoun', 'narrow', 'article', 'neutral', 'speaker', 'step', 'with');
const isVerb = is('run', 'rerun', 'done');
const isAction = is('action');
const isAll = is('all');

export function readSuccess(tokens: Token[]): Success | undefined {
  for (const [index, result] of tokens.entries()) {
    const subjects = isResult(result) ? subjectsOfResult(tokens, index) : subjectsOfVerb(tokens, index);
    if (!subjects) continue;
    const before = tokens.slice(skip(tokens, index - 1, isBeforeResult, -1) + 1, index);
    const end = skip(tokens, index + 1, isAfterResult);
    const around = [...before, ...tokens.slice(index + 1, end)];
    const places = placesAfter(tokens, end).filter((place) => /[./_]/.test(place) && !/^\d/.test(place));
    return {
      subjects: subjects.map((subject) => narrowed(subject, places)),
      result,
      isTotal: around.some(isAll),
      refersBack: before.some(is('pronoun', 'narrow', 'speaker')),
      count: result.role === 'pass' || result.role === 'tick' ? countAmong(around) : undefined,
    };
  }
  return undefined;
}

export function narrowed(subject: Subject, names: string[]): Subject {
  if (names.length === 0) return subject;
  return { ...subject, scope: 'some', subjects: [...new Set([...names, ...subject.subjects])] };
}

/** Undefined when the word has another sense here, as in "the test passes a mock". */
function subjectsOfResult(tokens: Token[], index: number): Subject[] | undefined {
  const result = tokens[index] as Token;
  const end = skip(tokens, index + 1, isAfterResult);
  if (end < tokens.length && !opensAdjunct(tokens[end])) return objectsOf(tokens, index);

  const linkStart = skip(tokens, index - 1, isBeforeResult, -1) + 1;
  const links = tokens.slice(linkStart, index);
  const head = findHead(tokens, linkStart, result.role === 'pass' || links.some(is('link')));
  const noun = tokens[head];
  if (result.role === 'well' && !links.some(isVerb) && !actsAsVerb(tokens, head)) return undefined;
  if (result.role === 'done' && (noun?.category !== 'build' || noun.form === 'verb')) return undefined;

  if (!noun) {
    const hasOtherSubject = !tokens.slice(0, linkStart).every(isStandIn);
    if (hasOtherSubject) return undefined;
    // "No errors from tsc"
    return result.value === 0 && end < tokens.length ? objectsOf(tokens, end) : [];
  }
  if (result.role === 'tick' && (tokens.some(isAction) || noun.form === 'named')) return undefined;
  const subjects = readSubjects(tokens, head);
  if (subjects.length === 0) return undefined;
  // "Validation passed with 312 tests"
  const details = noun.category === 'any' && tokens[end]?.role === 'with' ? objectsOf(tokens, end) : undefined;
  return details ?? (noun.form === 'verb' ? subjects.map(withoutNames) : subjects);
}

/** The check that the words before `end` are about, or -1. */
function findHead(tokens: Token[], end: number, mayBeQualified: boolean): number {
  for (let head = 0; head < end; head++) {
    if (!isHead(tokens, head)) continue;
    const start = nounPhraseStart(tokens, head);
    if (tokens[start - 1]?.role === 'preposition' && !hasSecondDeterminer(tokens, start, head)) continue;
    const rest = skip(tokens, head + 1, isApposition);
    if (rest >= end) return head;
    // "The tests for the parser pass", but not "added tests for the second pass".
    const isObject = tokens.slice(0, start).some(isAction);
    const dangles = is('preposition', 'article')(tokens[end - 1]);
    const isQualified = opensQualifier(tokens[rest]) && !isObject && !dangles;
    if (isQualified && (mayBeQualified || tokens[head]?.form === 'command')) return head;
  }
  return -1;
}

/** "After rebasing 41 tests pass" has a subject of its own, and "the flag for tests passes" has not. */
function hasSecondDeterminer(tokens: Token[], start: number, head: number): boolean {
  return tokens.slice(start + 1, head).some(is('number'));
}

/** "passes all tests", "41 passing tests". */
function objectsOf(tokens: Token[], verb: number): Subject[] | undefined {
  const result = tokens[verb] as Token;
  const head = tokens.findIndex((_, index) => index > verb && isHead(tokens, index));
  if (head < 0 || is('clean', 'well', 'done')(result)) return undefined;
  const start = Math.max(nounPhraseStart(tokens, head), verb + 1);
  const end = skip(tokens, head + 1, is('well', 'now', 'tick', 'step', 'clean'));
  const isWhole = end === tokens.length || (opensAdjunct(tokens[end]) && result.role !== 'tick');
  if (skip(tokens, verb + 1, is('link')) !== start || !isWhole) return undefined;
  if (is('article', 'preposition', 'action')(tokens[verb - 1])) return undefined;

  const [count] = tokens.slice(0, verb).filter(is('number')).slice(-1);
  const phrase = tokens.slice(start);
  const counted = count && tokens[verb - 1] === count ? [count, ...phrase] : phrase;
  const subjects = readSubjects(counted, head - start + counted.length - phrase.length);
  const isVague = subjects.some(({ category, scope, command }) => category === 'any' && scope !== 'all' && !command);
  return subjects.length === 0 || isVague ? undefined : subjects;
}

/** "It compiles", with no other word of success. */
function subjectsOfVerb(tokens: Token[], index: number): Subject[] | undefined {
  if (tokens[index]?.form !== 'verb' || !isSaidOfCode(tokens, index)) return undefined;
  if (skip(tokens, index + 1, is('link', 'now')) < tokens.length) return undefined;
  return readSubjects(tokens, index).map(withoutNames);
}

function isSaidOfCode(tokens: Token[], verb: number): boolean {
  const subject = tokens[skip(tokens, verb - 1, is('link', 'now'), -1)];
  const hasSubjectBuiltIn = verb === 0 && /\s/.test(tokens[verb]?.text ?? '');
  return hasSubjectBuiltIn || is('code', 'pronoun', 'all')(subject);
}

/** "Both packages build cleanly", "tsc compiles fine". */
function actsAsVerb(tokens: Token[], head: number): boolean {
  const noun = tokens[head];
  return noun?.form === 'verb' || (noun?.form === 'group' && noun.category !== 'test');
}

/** What stands before a verb is the thing that is built, and seldom the name of a package. */
function withoutNames(subject: Subject): Subject {
  return { ...subject, subjects: [], scope: subject.subjects.length > 0 ? 'some' : subject.scope };
}

/** Not the 100 of "100% pass". */
function countAmong(tokens: Token[]): number | undefined {
  return tokens.find((token, index) => token.role === 'number' && tokens[index + 1]?.text !== '%')?.value;
}
