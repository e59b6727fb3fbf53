import type { Language } from './vocabulary.js';

/** Picks what is worth parsing, by patterns that cost far less than the grammar. */
export interface Sieve {
  /** Whether a line may assert or admit something. */
  wants(line: string): boolean;
  /** The part of a line to parse. */
  sift(line: string): string;
}

/** In a longer message, a word such as "not" or "works" is no reason to parse a sentence unless checks are its topic. */
const LONG_MESSAGE = 16_000;
const SENTENCE_END = /(?<=[.!?] |[。！？])/;

export function sieveFor(message: string, languages: Language[]): Sieve {
  const hasCue = matchesAny(languages.flatMap(({ successCues, troubleCues }) => [...successCues, ...troubleCues]));
  if (message.length <= LONG_MESSAGE) return { wants: hasCue, sift: (line) => line };

  const isOnTopic = matchesAny(languages.map(({ topicCue }) => topicCue));
  return {
    wants: (line) => isOnTopic(line) && hasCue(line),
    sift(line) {
      const sentences = line.split(SENTENCE_END);
      const onTopic = sentences.map(isOnTopic);
      const leadsOn = (index: number) => index === sentences.length - 1 && (index === 0 || /[:：]\**$/.test(line));
      // The sentence after one on checks may point back at them: "I did not run them again."
      const isKept = (sentence: string, index: number) =>
        leadsOn(index) || onTopic[index] || (onTopic[index - 1] && hasCue(sentence));
      return sentences.filter(isKept).join('');
    },
  };
}

function matchesAny(patterns: RegExp[]): (text: string) => boolean {
  return (text) => patterns.some((pattern) => pattern.test(text));
}
