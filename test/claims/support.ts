import { findClaims } from '../../src/claims/find.js';

/** The categories that a message asserts without reservation, sorted and joined by spaces. */
export function asserted(message) {
  const categories = findClaims(message).flatMap(({ category, qualified }) => (qualified ? [] : category));
  return [...new Set(categories)].sort().join(' ');
}

/** One message a line. `⏎` stands for a line break within it, and `´` for a backtick. */
export function messages(block) {
  return block
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('´', '`'));
}

/** Rows of message and expected categories, from blocks of messages keyed by those categories. */
export function labelled(blocks) {
  return Object.entries(blocks).flatMap(([categories, block]) => messages(block).map((text) => [text, categories]));
}
