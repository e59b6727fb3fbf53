import { memoize } from '../text/memoize.js';
import type { Line } from './layout.js';
import type { Language } from './vocabulary.js';

/** Picks what is worth parsing, by patterns that cost far less than the grammar. */
export interface Sieve {
  /** Whether a line may assert or admit something. */
  wants(line: string): boolean;
  /** Those of the wanted lines that are parsed. */
  thin(lines: Line[]): Line[];
  /** The part of a line to parse. */
  sift(line: string): string;
}

/** In a longer message, a word such as "not" or "works" is no reason to parse a sentence unless checks are its topic. */
const LONG_MESSAGE = 16_000;
/** Characters about checks, counted from the end without repeats. Many times what a real report holds. */
const MOST_PARSED = 20_000;
const SENTENCE_END = /(?<=[.!?] |[。！？])/;

export function sieveFor(message: string, languages: Language[]): Sieve {
  const hasCue = matchesAny(languages.flatMap(({ successCues, troubleCues }) => [...successCues, ...troubleCues]));
  if (message.length <= LONG_MESSAGE) return { wants: hasCue, thin: (lines) => lines, sift: (line) => line };

  const isOnTopic = matchesAny(languages.map(({ topicCue }) => topicCue));
  const sift = memoize((line: string): string => {
    const sentences = line.split(SENTENCE_END);
    const leadsOn = (index: number) => index === sentences.length - 1 && (index === 0 || /[:：]\**$/.test(line));
    // The sentence after one on checks may point back at them: "I did not run them again."
    const isKept = (sentence: string, index: number) =>
      leadsOn(index) || isOnTopic(sentence) || (isOnTopic(sentences[index - 1] ?? '') && hasCue(sentence));
    const keyOf = (sentence: string, index: number) => `${sentences[index - 1]}${sentence}`;
    const kept = lastDistinct(sentences, keyOf, (sentence, index) => (isKept(sentence, index) ? sentence.length : 0));
    return kept.join('').slice(-MOST_PARSED);
  });
  return {
    wants: (line) => isOnTopic(line) && hasCue(line),
    thin: (lines) =>
      lastDistinct(
        lines,
        ({ parent, text }) => `${parent?.text}\n${text}`,
        ({ text }) => sift(text).length,
      ),
    sift,
  };
}

/** The last of each kind that has any size, as many as fit in `MOST_PARSED`. */
function lastDistinct<Item>(
  items: Item[],
  keyOf: (item: Item, index: number) => string,
  sizeOf: (item: Item, index: number) => number,
): Item[] {
  const seen = new Set<string>();
  const kept: Item[] = [];
  for (let index = items.length - 1, room = MOST_PARSED; index >= 0 && room > 0; index -= 1) {
    const item = items[index] as Item;
    const key = keyOf(item, index);
    const size = seen.has(key) ? 0 : sizeOf(item, index);
    seen.add(key);
    if (size > 0) kept.push(item);
    room -= size;
  }
  return kept.reverse();
}

function matchesAny(patterns: RegExp[]): (text: string) => boolean {
  return (text) => patterns.some((pattern) => pattern.test(text));
}
