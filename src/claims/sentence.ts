import type { Joint, Phrase } from './phrases.js';
import { narrowed, readSuccess, type Success } from './result.js';
import { is } from './roles.js';
import { isHead, namesIn, readSubjects, type Subject } from './subject.js';
import type { Token } from './tokens.js';
import { readTrouble, type Trouble } from './trouble.js';

/** What earlier words pass on to later ones: within a sentence, into brackets, and from a lead-in to its list. */
export interface Context {
  /** Under a condition, a plan, the past or remote CI. */
  isHedged: boolean;
  /** The checks last spoken of, for a result that names none. */
  topic: Subject[];
  /** What was done to them: "ran the tests", "added tests". `other`: the talk is of something that is no check. */
  verb: 'none' | 'run' | 'action' | 'other';
  /** A label that narrows what follows: "web:". */
  label: string[];
  /** A result that covers the checks named next: "All passed:". */
  isCovered: boolean;
}

export interface Assertion extends Subject {
  end: number;
}

export interface Admission extends Trouble {
  start: number;
  end: number;
}

export interface Findings {
  assertions: Assertion[];
  admissions: Admission[];
}

interface Reading extends Context, Findings {
  /** Whether `topic` is a list that still waits for its result. */
  isListOpen: boolean;
  /** The assertions that further details, such as a count, belong to. */
  latest: Assertion[];
}

export const NO_CONTEXT: Context = { isHedged: false, topic: [], verb: 'none', label: [], isCovered: false };

/** No report of a check is this long, and the bound keeps the look-arounds linear. */
const LONGEST_PHRASE = 40;
const LONGEST_LIST = 20;

const isCondition = is('condition');
const isElsewhere = is('past', 'remote');
const isDoubt = is('modal', 'not', 'condition');
const isFiller = is('step', 'neutral', 'article', 'all', 'number', 'tick', 'run', 'rerun', 'now', 'link', 'done');
const isProse = is('link', 'speaker', 'modal', 'not', 'zero', 'fail', 'failed', 'skipped', 'running', 'problem');

/** Adds what the sentence asserts and admits to `findings`, and returns the context that it leaves. */
export function readSentence(phrases: Phrase[], context: Context, findings: Findings): Context {
  const reading: Reading = { ...context, ...findings, isListOpen: false, latest: [] };
  readPhrases(phrases, reading, context.isHedged);
  const { isHedged, topic, verb, label, isCovered } = reading;
  return { isHedged, topic, verb, label, isCovered };
}

function readPhrases(phrases: Phrase[], reading: Reading, isHedgedThroughout: boolean): void {
  for (const [index, phrase] of phrases.entries()) {
    const { joint, tokens, aside } = phrase;
    const nextJoint = phrases[index + 1]?.joint;
    if (joint === 'break')
      Object.assign(reading, { isHedged: isHedgedThroughout, isListOpen: false, isCovered: false });
    if (joint === 'likewise' && reading.latest.length > 0) reading.isCovered = true;
    if (tokens.length > LONGEST_PHRASE) Object.assign(reading, NO_CONTEXT, { isHedged: true, verb: 'other' });
    else if (tokens.length > 0) readPhrase(phrase, nextJoint, reading);

    if (aside.length === 0) continue;
    const isHedged = reading.isHedged || phrase.isQuestion;
    const inner = { ...reading, isHedged };
    readPhrases(aside, inner, isHedged);
    // "Tests (41) and lint pass" goes on; "tests (41 passed)" is settled.
    if (inner.latest !== reading.latest) reading.isListOpen = false;
  }
}

function readPhrase(phrase: Phrase, nextJoint: Joint | undefined, reading: Reading): void {
  const { tokens } = phrase;
  const isNow = tokens.some(is('now'));
  const isHedged = reading.isHedged || phrase.isQuestion || (tokens.some(isElsewhere) && !isNow);
  const success = readSuccess(tokens);
  const trouble = readTrouble(tokens);

  const isDenied = trouble !== undefined && !tokens.some(is('except', 'skipped'));
  if (success && !isHedged && !isDenied && !tokens.some(isDoubt)) assert(success, phrase, reading);
  else if (success || trouble) setAside(tokens, reading);
  else mention(phrase, nextJoint, reading);

  if (trouble && (trouble.problem !== 'failed' || !(isHedged || tokens.some(isCondition))))
    admit(trouble, tokens, reading);
  reading.isHedged ||= hedgesWhatFollows(tokens, nextJoint, success !== undefined);
}

function hedgesWhatFollows(tokens: Token[], nextJoint: Joint | undefined, hasResult: boolean): boolean {
  if (tokens.some(isCondition)) return true;
  const introduces = nextJoint === 'colon' || nextJoint === undefined;
  if (introduces && !hasResult && tokens.some(is('plan', 'modal'))) return true;
  // "On CI, ..." and "Before: ..." set the scene, while "fixed the CI failure" does not.
  return tokens.some(isElsewhere) && !tokens.some(is('action', 'now')) && (introduces || !hasResult);
}

function assert(success: Success, { joint, tokens }: Phrase, reading: Reading): void {
  const end = Math.max(...tokens.map((token) => token.end));
  const start = Math.min(...tokens.map((token) => token.start));
  const isOwn = success.subjects.some(({ category, command }) => category !== 'any' || command);
  if (success.subjects.length === 0 && reading.latest.length > 0 && joint !== 'break') {
    addCount(reading.latest, success.count);
    return;
  }
  const subjects = isOwn ? withList(success.subjects, joint, reading) : impliedSubjects(success, start, reading);
  const assertions = subjects.map((subject) => ({
    ...narrowed(subject, reading.label),
    start: Math.min(subject.start, start),
    end,
  }));
  for (const assertion of assertions) if (success.isTotal && assertion.scope === 'unstated') assertion.scope = 'all';
  addCount(assertions, success.count);
  reading.assertions.push(...assertions);

  const isGeneral = subjects.every(({ category }) => category === 'any');
  const isCovered = isGeneral && success.result.role !== 'tick' && (subjects.length > 0 || reading.verb !== 'other');
  Object.assign(reading, { topic: subjects, verb: 'none', isListOpen: false, isCovered, latest: assertions });
}

/** "Lint, types and *tests pass*", or "`npm test`: *41 tests pass*". */
function withList(own: Subject[], joint: Joint, { topic, verb, isListOpen }: Reading): Subject[] {
  if (joint === 'colon' || joint === 'start' || verb === 'run') {
    const heading = topic.length === 1 && verb !== 'action' ? topic : [];
    return own.map((subject) => merged(heading[0], subject));
  }
  if (!isListOpen || verb !== 'none') return own;
  const [first] = own;
  const [last] = topic.slice(-1);
  // "Unit and integration tests" is one subject.
  if (first && last?.form === 'kind' && first.category === 'test') {
    return [...topic.slice(0, -1), narrowed({ ...first, start: last.start }, last.subjects)];
  }
  return [...topic.filter(({ category }) => category !== 'any'), ...own];
}

/** For "all passing", "41 passed", "clean" and "all checks pass". */
function impliedSubjects(success: Success, start: number, { topic, verb, isListOpen }: Reading): Subject[] {
  const { result, isTotal, refersBack, count, subjects } = success;
  const isPass = result.role === 'pass';
  const named = topic.filter(({ category, command }) => category !== 'any' || command);
  const blank: Subject = { category: 'any', form: 'plural', scope: 'unstated', subjects: [], tools: [], start };

  if (subjects.length > 0) {
    if (isListOpen && verb !== 'action' && named.length > 0) return named;
    return subjects.filter(
      ({ form }) => isPass || (form !== 'single' && result.role === 'clean' && result.value !== 0),
    );
  }
  if (verb === 'action') {
    const tests = isPass && (count === undefined || count === topic[0]?.count) ? named : [];
    if (tests.length > 0) return tests.map((subject) => ({ ...subject, scope: 'some' }));
  } else if (named.length > 0 && (isListOpen || result.role !== 'tick' || count !== undefined)) {
    return named.filter(({ form }) => isPass || form !== 'named');
  }
  if (!isPass) return [];
  if (count !== undefined && !refersBack && (verb !== 'other' || !isTotal)) return [{ ...blank, category: 'test' }];
  return isTotal && verb !== 'other' ? [blank] : [];
}

/** A phrase with no result: an item of a list, a label, or other talk. */
function mention({ joint, tokens }: Phrase, nextJoint: Joint | undefined, reading: Reading): void {
  const head = tokens.findIndex((token, index) => isHead(tokens, index) && token.form !== 'verb');
  const subjects = head < 0 ? [] : readSubjects(tokens, head);
  const verb = tokens.some(is('action')) ? 'action' : tokens.some(is('run', 'rerun')) ? 'run' : 'none';
  const isBare = verb === 'none' && !tokens.some(isProse);
  const isItem = joint === 'and' || joint === 'comma';

  if (isBare && reading.isCovered && !reading.isHedged && subjects.length > 0 && nextJoint !== 'colon') {
    cover(subjects, tokens, reading);
  } else if (
    isBare &&
    reading.latest.length > 0 &&
    joint !== 'and' &&
    addDetail(tokens, subjects, nextJoint, reading)
  ) {
    reading.isListOpen = false;
  } else if (subjects.length > 0) {
    const extendsList = isBare && isItem && reading.isListOpen && reading.topic.length < LONGEST_LIST;
    const heading = joint === 'colon' && reading.topic.length === 1 ? reading.topic[0] : undefined;
    reading.topic = extendsList ? [...reading.topic, ...subjects] : subjects.map((item) => merged(heading, item));
    if (!extendsList) reading.verb = verb;
    Object.assign(reading, {
      isListOpen: isBare || verb !== 'none',
      latest: [],
      isCovered: reading.isCovered && isBare,
    });
  } else if (!tokens.every(isFiller) && !(isBare && isItem && (reading.isListOpen || reading.isCovered))) {
    const isLabel = isBare && nextJoint === 'colon' && tokens.length <= 2 && joint === 'start';
    if (isLabel) reading.label = namesIn(tokens);
    // Under "Tests:", "api: 41 passed" is still about tests.
    if (isLabel && reading.topic.length > 0 && reading.verb !== 'other') return;
    const keepsCover = reading.isCovered && isBare;
    Object.assign(reading, { topic: [], isListOpen: false, latest: [], isCovered: keepsCover });
    reading.verb = verb === 'action' ? 'action' : 'other';
  }
}

function cover(subjects: Subject[], tokens: Token[], reading: Reading): void {
  const end = Math.max(...tokens.map((token) => token.end));
  const assertions = subjects.map((subject) => ({ ...subject, end }));
  reading.assertions.push(...assertions);
  Object.assign(reading, { topic: subjects, latest: assertions });
}

/** "passed: 94 tests", "pass (41/41)". */
function addDetail(tokens: Token[], subjects: Subject[], nextJoint: Joint | undefined, reading: Reading): boolean {
  const [subject] = subjects;
  const isCount = subject?.count !== undefined && subject.scope !== 'some';
  const isRatio = tokens.length === 1 && tokens[0]?.total !== undefined;
  if ((!isCount && !isRatio) || nextJoint === 'and' || !reading.latest.some(({ category }) => category === 'test'))
    return false;
  addCount(reading.latest, subject?.count ?? tokens[0]?.value, isCount);
  return true;
}

/** A number belongs to a claim only where one set of tests is meant, and not its files or suites. */
function addCount(assertions: Assertion[], count: number | undefined, isOfTests = false): void {
  const tests = assertions.filter(({ category }) => category === 'test');
  const [only] = tests;
  if (only && tests.length === 1 && (isOfTests || only.form !== 'group')) only.count ??= count;
}

/** A result that is not asserted still ends the list before it. */
function setAside(tokens: Token[], reading: Reading): void {
  const head = tokens.findIndex((_, index) => isHead(tokens, index));
  if (head >= 0) reading.topic = readSubjects(tokens, head);
  Object.assign(reading, { isListOpen: false, isCovered: false });
}

function admit(trouble: Trouble, tokens: Token[], reading: Reading): void {
  const start = Math.min(...tokens.map((token) => token.start));
  const end = Math.max(...tokens.map((token) => token.end));
  const [about] = trouble.category || trouble.isLoose || reading.latest.length > 0 ? [] : reading.topic;
  const category = trouble.category ?? (about?.category === 'any' ? undefined : about?.category);
  const subjects = [...new Set([...trouble.subjects, ...reading.label, ...(about?.subjects ?? [])])];
  const isLoose = trouble.isLoose || (!category && reading.verb === 'other' && trouble.count === undefined);
  reading.admissions.push({ ...trouble, category, subjects, isLoose, start, end });
}

/** "Tests: `npm test`" and "`npm test`: 41 tests" each name one check twice. */
function merged(heading: Subject | undefined, subject: Subject): Subject {
  if (heading?.category !== subject.category) return subject;
  return {
    ...narrowed(subject, heading.subjects),
    tools: [...new Set([...heading.tools, ...subject.tools])],
    command: subject.command ?? heading.command,
    start: Math.min(heading.start, subject.start),
  };
}
