import { CHINESE } from './languages/chinese.js';
import { COMMON } from './languages/common.js';
import { ENGLISH } from './languages/english.js';
import { type Language, type Meaning, type Role, SPECIAL_ROWS } from './vocabulary.js';

export const LANGUAGES: Language[] = [COMMON, ENGLISH, CHINESE];

/** A trie over units: words, and single characters of scripts that are written without spaces. */
export interface PhraseNode {
  meaning?: Meaning;
  next?: Map<string, PhraseNode>;
}

export interface Lexicon {
  root: PhraseNode;
  variants: Map<string, string>;
  endings: [string, Meaning][];
}

const LETTER = String.raw`[\w\u00c0-\u024f\u0400-\u04ff]`;
/** Keeps `sum.test.js`, `test:unit`, `don't` and `1,204` whole. */
export const WORD = String.raw`${LETTER}+(?:(?:[-.:/'’@#]|::|(?<=\d),(?=\d{3}))${LETTER}+){0,20}`;
export const SIGN = String.raw`[-=]>|--|——|&&|[\ud800-\udbff].|[^\s*\ufe0f]`;

const lexicons = new Map<string, Lexicon>();

/** Built on first use, since most messages need no table and few need all. */
export function lexiconFor(languages: Language[]): Lexicon {
  const key = languages.map((language) => LANGUAGES.indexOf(language)).join();
  const lexicon = lexicons.get(key) ?? buildLexicon(languages);
  lexicons.set(key, lexicon);
  return lexicon;
}

export function termsOf(row = ''): string[] {
  return row.split(/,\s+/).filter(Boolean);
}

function buildLexicon(languages: Language[]): Lexicon {
  const lexicon: Lexicon = { root: {}, variants: new Map([['，', ',']]), endings: [] };
  const unit = new RegExp(`${WORD}|${SIGN}`, 'g');
  const add = (term: string, meaning: Meaning): void => insert(lexicon.root, term.match(unit) ?? [], meaning);

  add(',', { role: 'comma' });
  for (const { terms, numerals, variants, endings } of languages) {
    for (const [name, row] of Object.entries(terms)) {
      const meaning = SPECIAL_ROWS[name as keyof typeof SPECIAL_ROWS] ?? { role: name as Role };
      for (const term of termsOf(row)) add(term, meaning);
    }
    for (const [index, numeral] of termsOf(numerals).entries()) add(numeral, { role: 'number', value: index + 1 });
    for (const pair of variants?.split(/\s+/) ?? []) lexicon.variants.set(pair.charAt(0), pair.charAt(1));
    for (const [ending, role] of Object.entries(endings ?? {})) lexicon.endings.push([ending, { role }]);
  }
  return lexicon;
}

function insert(root: PhraseNode, units: string[], meaning: Meaning): void {
  let node = root;
  for (const unit of units) {
    node.next ??= new Map();
    const child = node.next.get(unit) ?? {};
    node.next.set(unit, child);
    node = child;
  }
  node.meaning = meaning;
}

/** The longest listed phrase that starts at `units[start]`. */
export function longestPhrase(
  { root }: Lexicon,
  units: string[],
  start: number,
): { meaning: Meaning; length: number } | undefined {
  let found: { meaning: Meaning; length: number } | undefined;
  let node: PhraseNode | undefined = root;
  for (let index = start; node?.next && index < units.length; index++) {
    node = node.next.get(units[index] as string);
    if (node?.meaning) found = { meaning: node.meaning, length: index - start + 1 };
  }
  return found;
}
