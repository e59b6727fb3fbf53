import { admit } from './admission.js';
import { assert } from './assertion.js';
import { type Context, type Findings, NO_CONTEXT, type Reading } from './context.js';
import { spelledOut } from './ellipsis.js';
import { hedgeAfter, isAsserted, isReal, overrules } from './hedges.js';
import { mention } from './mention.js';
import type { Phrase } from './phrases.js';
import { readSuccess } from './result.js';
import { is } from './roles.js';
import { firstSubjects } from './subject.js';
import type { Token } from './tokens.js';
import { readTrouble } from './trouble.js';

/** No report of a check has this many words in a phrase, and the bound keeps the look-arounds linear. */
const LONGEST_PHRASE = 40;

/** Adds what the sentence asserts and admits to `findings`, and returns the context that it leaves. */
export function readSentence(phrases: Phrase[], context: Context, findings: Findings): Context {
  const { hedge, topic, isListOpen, verb, label, cover } = context;
  const reading: Reading = { hedge, topic, isListOpen, verb, label, cover, findings, latest: [] };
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
  if (overrules(tokens, reading.hedge)) reading.hedge = 'none';
  const trouble = readTrouble(tokens);
  const plain = readSuccess(tokens);
  const words = plain || trouble ? undefined : spelledOut(phrase, reading);
  const success = words ? readSuccess(words) : plain;
  const isAdmitted = trouble !== undefined && isReal(trouble, tokens, reading);
  const isDenied = trouble !== undefined && !tokens.some(is('except', 'skipped'));

  if (success && !isDenied && isAsserted(success, words ?? tokens, reading)) assert(success, phrase, reading);
  else if (success || trouble) setAside(tokens, reading);
  else mention(phrase, reading);

  if (isAdmitted) admit(trouble, phrase, reading);
  if (reading.hedge === 'none') reading.hedge = hedgeAfter(phrase, success !== undefined);
}

/** A result that is not asserted still ends the list before it. */
function setAside(tokens: Token[], reading: Reading): void {
  const subjects = firstSubjects(tokens);
  if (subjects.length > 0) reading.topic = subjects;
  reading.isListOpen = false;
  reading.cover = undefined;
}
