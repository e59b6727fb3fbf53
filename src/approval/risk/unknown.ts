// Text that only the running shell knows is marked with private-use characters. The marks travel through
// variables, pipes and nested shells like any other text.

/** A variable that the line does not set. */
export const MAYBE_EMPTY = '\uE000';
/** Some text that is not empty. */
export const SOMETHING = '\uE001';
/** File names that a program of the line has listed. */
export const LISTED = '\uE002';
/** Every name in a folder, and everything below a folder, as a program has listed them. */
export const EVERY_NAME = `*${LISTED}`;
export const EVERYTHING = `**${LISTED}`;
/** Text from the network. */
export const DOWNLOADED = '\uE003';

const MARKS = /[\uE000-\uE003]+/g;

export function isKnown(text: string): boolean {
  return text.search(MARKS) === -1;
}

export function isFileList(text: string): boolean {
  return text.split('\n').every((line) => line.includes(LISTED) && isKnown(line.replaceAll(LISTED, '')));
}

export function withWildcards(text: string): string {
  return text.replace(MARKS, '*');
}
