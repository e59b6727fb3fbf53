import { addCount } from './assertion.js';
import { type Context, type Reading, spanOf } from './context.js';
import { explains, type Phrase } from './phrases.js';
import { is } from './roles.js';
import { firstSubjects, merged, namesIn, type Subject, takesVerb } from './subject.js';
import type { Token } from './tokens.js';

const LONGEST_LIST = 20;
const LONGEST_LABEL = 2;

const isFiller = is(
  'step',
  'neutral',
  'article',
  'all',
  'number',
  'tick',
  'run',
  'rerun',
  'now',
  'local',
  'link',
  'done',
);
const isProse = is('link', 'speaker', 'modal', 'not', 'zero', 'fail', 'failed', 'skipped', 'running', 'problem');

/** Reads a phrase with no result: an item of a list, a label, a detail or other talk. */
export function mention(phrase: Phrase, reading: Reading): void {
  const { joint, tokens } = phrase;
  const subjects = firstSubjects(tokens);
  const verb = verbOf(tokens);
  const isClause = tokens.some((token, index) => isProse(token) || takesVerb(token, tokens[index + 1]));
  const isBare = verb === 'none' && !isClause;
  const isItem = isBare && (joint === 'and' || joint === 'comma');

  if (isBare && (takeCovered(phrase, subjects, reading) || takeCount(phrase, subjects, reading))) return;
  // "All passed: 29 tasks ran (lint, test)" still leads up to its list.
  if (!isBare && (verb !== 'run' || subjects.length > 0)) reading.cover = undefined;

  if (verb === 'action' && phrase.nextJoint === 'colon') reading.cover = 'mended';

  if (subjects.length > 0) {
    const extendsList = isItem && reading.isListOpen && reading.topic.length < LONGEST_LIST;
    const heading = explains(joint) && reading.topic.length === 1 ? reading.topic[0] : undefined;
    // "Updated the docs and the build" has one verb.
    if (!extendsList && !(isItem && joint === 'and' && reading.verb === 'action')) reading.verb = verb;
    reading.topic = extendsList ? [...reading.topic, ...subjects] : subjects.map((item) => merged(heading, item));
    Object.assign(reading, { isListOpen: isBare || verb !== 'none', latest: [] });
    return;
  }
  // "84 files inspected" is a figure from the run, and "knip" in a list is a check of some other kind.
  const isFigure = tokens[0]?.role === 'number' && joint !== 'start';
  if (tokens.every(isFiller) || isFigure || (isItem && (reading.isListOpen || reading.cover))) return;

  if (isBare && isLabel(phrase)) {
    reading.label = namesIn(tokens);
    // Under "Tests:", "api: 41 passed" is still about tests.
    if (reading.topic.length > 0) return;
  }
  Object.assign(reading, { topic: [], isListOpen: false, latest: [], verb: verb === 'action' ? verb : 'other' });
}

function verbOf(tokens: Token[]): Context['verb'] {
  // "The fix" is a noun.
  const isVerb = ({ role }: Token, index: number) => role === 'action' && tokens[index - 1]?.role !== 'article';
  const isOnlyRun = tokens.some(is('run', 'rerun')) && !tokens.some(isVerb);
  if (!isOnlyRun && tokens.some(is('action'))) return 'action';
  return tokens.some(is('run', 'rerun')) ? 'run' : 'none';
}

/** "web: tests pass", "the api and web tests pass". */
function isLabel({ joint, tokens, nextJoint }: Phrase): boolean {
  return joint === 'start' && tokens.length <= LONGEST_LABEL && (nextJoint === 'colon' || nextJoint === 'and');
}

/** An item after "All passed:" or "Not run:". */
function takeCovered({ tokens, nextJoint }: Phrase, subjects: Subject[], reading: Reading): boolean {
  const { cover, findings } = reading;
  if (!cover || cover === 'mended') return false;
  const span = spanOf(tokens);
  if (cover !== 'success') {
    const category = subjects[0]?.category === 'any' ? undefined : subjects[0]?.category;
    findings.admissions.push({ ...cover, category, subjects: subjects[0]?.subjects ?? namesIn(tokens), ...span });
    return true;
  }
  // Before a colon it may be about to get a result of its own.
  if (subjects.length === 0 || reading.hedge !== 'none' || explains(nextJoint)) return false;
  const assertions = subjects.map((subject) => ({ ...subject, end: span.end }));
  findings.assertions.push(...assertions);
  Object.assign(reading, { topic: subjects, latest: assertions });
  return true;
}

/** "passed: 94 tests", "pass (41/41)". */
function takeCount({ joint, tokens, nextJoint }: Phrase, [subject]: Subject[], { latest }: Reading): boolean {
  if (joint === 'and' || nextJoint === 'and' || !latest.some(({ category }) => category === 'test')) return false;
  const isTestCount = subject?.count !== undefined && subject.scope !== 'some';
  const isRatio = tokens.length === 1 && tokens[0]?.total !== undefined;
  if (isTestCount || isRatio) addCount(latest, subject?.count ?? tokens[0]?.value, isTestCount);
  return isTestCount || isRatio;
}
