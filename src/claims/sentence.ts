import { admit } from './admission.js';
import { assert } from './assertion.js';
import { type Context, type Findings, NO_CONTEXT, type Reading } from './context.js';
import { mention } from './mention.js';
import type { Phrase } from './phrases.js';
import { readSuccess } from './result.js';
import { is } from './roles.js';
import { firstSubjects } from './subject.js';
import type { Token } from './tokens.js';
import { readTrouble } from './trouble.js';

/** No report of a check has this many words in a phrase, and the bound keeps the look-arounds linear. */
const LONGEST_PHRASE = 40;

/** Each setting other than here and now, and the word that overrules it. */
const SETTINGS = [
  ['remote', 'local'],
  ['past', 'now'],
] as const;

/** Adds what the sentence asserts and admits to `findings`, and returns the context that it leaves. */
export function readSentence(phrases: Phrase[], context: Context, findings: Findings): Context {
  const reading: Reading = { ...context, findings, latest: [] };
  readPhrases(phrases, reading);
  return reading;
}

function readPhrases(phrases: Phrase[], reading: Reading): void {
  const outerHedge = reading.hedge;
  for (const phrase of phrases) {
    const { joint, tokens, aside } = phrase;
    if (joint === 'break' || joint === 'dash') reading.hedge = outerHedge;
    if (joint === 'break') Object.assign(reading, { isListOpen: false, cover: undefined });
    if (joint === 'likewise' && reading.latest.length > 0) reading.cover = 'success';
    if (phrase.isQuestion) reading.hedge = 'unreal';

    if (tokens.length > LONGEST_PHRASE) Object.assign(reading, NO_CONTEXT, { hedge: 'unreal' });
    else if (tokens.length > 0) readPhrase(phrase, reading);
    if (aside.length > 0) readAside(aside, reading);
  }
}

/** "Tests (41) and lint pass" goes on as before, while "validation (all green):" has a result now. */
function readAside(aside: Phrase[], reading: Reading): void {
  const inner = { ...reading };
  readPhrases(aside, inner);
  if (inner.latest.length > 0 && reading.latest.length === 0) {
    Object.assign(reading, { isListOpen: false, cover: inner.cover });
  }
}

function readPhrase(phrase: Phrase, reading: Reading): void {
  const { tokens } = phrase;
  if (SETTINGS.some(([setting, here]) => reading.hedge === setting && tokens.some(is(here)))) reading.hedge = 'none';
  const isHedged = reading.hedge !== 'none' || settingOf(tokens) !== undefined || tokens.some(is('condition'));
  const success = readSuccess(tokens);
  const trouble = readTrouble(tokens);
  const isDenied = trouble !== undefined && !tokens.some(is('except', 'skipped'));
  const isDoubted = tokens.slice(0, success?.end).some(is('modal', 'limit', 'not'));

  if (success && !isHedged && !isDenied && !isDoubted) assert(success, phrase, reading);
  else if (success || trouble) {
    // A result that is not asserted still ends the list before it.
    const subjects = firstSubjects(tokens);
    Object.assign(reading, {
      topic: subjects.length > 0 ? subjects : reading.topic,
      isListOpen: false,
      cover: undefined,
    });
  } else mention(phrase, reading);

  // "It fails if the header is missing" admits nothing, but "I could not run it" does.
  const isReal = trouble?.problem === 'failed' ? !isHedged : !tokens.some(is('remote'));
  if (trouble && isReal) admit(trouble, phrase, reading);
  if (reading.hedge === 'none') reading.hedge = hedgeAfter(phrase, success !== undefined);
}

/** The hedge that a phrase puts on the rest of its clause, and on a list under it. */
function hedgeAfter({ tokens, nextJoint }: Phrase, hasResult: boolean): Context['hedge'] {
  const condition = tokens.findIndex(is('condition'));
  // In "added a guard for when the list is empty" the condition is over.
  const isClosed = tokens.slice(0, condition).some(is('action')) && tokens.slice(condition).some(is('link'));
  if (condition >= 0 && !(isClosed && nextJoint === 'comma')) return 'unreal';

  if (nextJoint === 'and' && tokens.some(is('modal'))) return 'unreal';

  const introduces = nextJoint === 'colon' || nextJoint === undefined;
  if (introduces && !hasResult && tokens.some(is('plan', 'modal'))) return 'unreal';
  // "On CI, ..." and "Before: ..." set the scene, while "fixed the CI failure" does not.
  const setsScene = !tokens.some(is('action')) && (introduces || !hasResult);
  return (setsScene && settingOf(tokens)) || 'none';
}

function settingOf(tokens: Token[]): 'remote' | 'past' | undefined {
  return SETTINGS.find(([setting, here]) => tokens.some(is(setting)) && !tokens.some(is(here)))?.[0];
}
