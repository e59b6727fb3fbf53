import { BARE_COMMAND, checksInCommand, isTestName, type QuotedCheck } from './code-spans.js';
import { type Lexicon, longestPhrase, SIGN, WORD } from './lexicon.js';
import { is } from './roles.js';
import type { Meaning } from './vocabulary.js';

export interface Token extends Meaning {
  text: string;
  start: number;
  end: number;
  /** For a command: each check in it. */
  checks?: QuotedCheck[];
  /** For `39/41`: the 41. */
  total?: number;
}

const CODE_SPAN = '`[^`]{1,400}`';
const QUOTATION = String.raw`"[^"]{1,400}"|“[^“”]{1,400}”|「[^「」]{1,400}」|(?<!\w)'\w[^']{0,400}'(?!\w)`;
const STRUCK_OUT = '~~[^~]{1,400}~~';
const FLAG = String.raw`(?<= )--?[a-z][\w=-]*`;
const ESTIMATE = String.raw`~\d[\w,]*`;
const UNIT = new RegExp([CODE_SPAN, QUOTATION, STRUCK_OUT, BARE_COMMAND, FLAG, ESTIMATE, WORD, SIGN].join('|'), 'g');

const NUMBER = /^(\d[\d,]*)(?:\/(\d[\d,]*))?$/;
const MEASURE = /^~\d|^\d[\d.]*(?:m?s|x)?$/;
const QUOTED = /^["“「']|^~~/;
/** What a runner prints, as against a name or a command. */
const PRINTED =
  /^`(?:\d[\d,/]*`|(?:OK|PASS(?:ED)?)\b|Success\b|BUILD SUCC|All checks passed|(?:\w+:? )?\d[\d,/]* [a-z]+\b)/;
const CONTRACTION = /^(\w+)['’]s$/;
const SUITE_IN_COMMAND = /\b(?:unit|integration|e2e)\b/;
const NAME = /[._/:#]|^-|[a-z][A-Z]/;
/** Emoji and other decoration. */
const ORNAMENT = /^[^\w\u00c0-\u1fff\u3040-\ud7ff]{1,2}$/;
const UNSPACED_SCRIPT = /^[\u3040-\u9fff]/;

const leadsToResult = is('check', 'colon', 'dash', 'open', 'with', 'link', 'pass');

const UNKNOWN: Meaning = { role: 'word' };

/** Gives each word or listed phrase of a line its role. */
export function tokenize(line: string, lexicon: Lexicon): Token[] {
  const units = line.match(UNIT) ?? [];
  const keys = units.map((unit) => lexicon.variants.get(unit) ?? unit.toLowerCase().replace('’', "'"));
  const tokens: Token[] = [];
  let end = 0;
  for (let index = 0; index < units.length; ) {
    const unit = units[index] as string;
    const phrase = longestPhrase(lexicon, keys, index);
    const start = line.indexOf(unit, end);
    end = start;
    for (const last = index + (phrase?.length ?? 1); index < last; index++) {
      const part = units[index] as string;
      end = line.indexOf(part, end) + part.length;
    }
    if (phrase) tokens.push(token(phrase.meaning, line.slice(start, end), start, end));
    else addUnlisted(tokens, unit, start, lexicon);
  }
  return tokens;
}

export function token(meaning: Meaning, text: string, start: number, end: number): Token {
  const { role, category, form, subject, value } = meaning;
  return { role, category, form, subject, value, text, start, end, checks: undefined, total: undefined };
}

function addUnlisted(tokens: Token[], unit: string, start: number, lexicon: Lexicon): void {
  if (ORNAMENT.test(unit)) return;
  const end = start + unit.length;
  const previous = tokens.at(-1);
  if (previous?.role === 'word' && previous.end === start && UNSPACED_SCRIPT.test(unit)) {
    previous.text += unit;
    previous.end = end;
    return;
  }
  const listed = quotedResult(tokens, unit, start, lexicon) ?? slashedChecks(unit, start, lexicon);
  if (listed) tokens.push(...listed);
  else tokens.push(readUnlisted(token(UNKNOWN, unit, start, end), lexicon));
}

/** In "`pytest` → `36 passed`", the second span is read as prose. */
function quotedResult(before: Token[], unit: string, start: number, lexicon: Lexicon): Token[] | undefined {
  if (!PRINTED.test(unit) || !leadsToResult(before.at(-1))) return undefined;
  if (!before.slice(-3).some(is('check', 'step'))) return undefined;
  const shift = start + 1;
  const tokens = tokenize(unit.slice(1, -1), lexicon);
  return tokens.map((word) => Object.assign(word, { start: word.start + shift, end: word.end + shift }));
}

/** `lint/typecheck/tests` is a list, and `src/tests` is not. */
function slashedChecks(unit: string, start: number, lexicon: Lexicon): Token[] | undefined {
  if (!unit.includes('/')) return undefined;
  const parts = unit.split('/');
  const meanings = parts.map((part) => lexicon.root.next?.get(part.toLowerCase())?.meaning);
  if (meanings.filter((meaning) => meaning?.category).length < 2) return undefined;
  const end = start + unit.length;
  return parts
    .flatMap((part, index) => [
      token({ role: 'and' }, '/', start, end),
      token(meanings[index] ?? UNKNOWN, part, start, end),
    ])
    .slice(1);
}

function readUnlisted(word: Token, lexicon: Lexicon): Token {
  const { text } = word;
  if (QUOTED.test(text)) return Object.assign(word, { role: 'name', text: '' });
  if (text.startsWith('`')) return readCode(Object.assign(word, { text: text.slice(1, -1).trim() }), lexicon);

  const [, value, total] = NUMBER.exec(text) ?? [];
  if (value) return Object.assign(word, { role: 'number', value: toNumber(value), total: total && toNumber(total) });
  if (MEASURE.test(text)) return Object.assign(word, { role: 'number' });
  // "The build's green"
  const stem = CONTRACTION.exec(text)?.[1]?.toLowerCase();
  if (stem) return Object.assign(word, lexicon.root.next?.get(stem)?.meaning, { text: stem });
  if (text.includes(' ') || NAME.test(text)) return readCode(word, lexicon);
  return Object.assign(word, lexicon.endings.find(([ending]) => text.endsWith(ending))?.[1]);
}

function readCode(code: Token, lexicon: Lexicon): Token {
  if (isTestName(code.text)) {
    return Object.assign(code, { role: 'check', category: 'test', form: 'named', subject: code.text });
  }
  const checks = checksInCommand(code.text, lexicon);
  if (!checks[0]) return Object.assign(code, { role: 'name' });
  const subject = SUITE_IN_COMMAND.exec(code.text)?.[0];
  return Object.assign(code, { role: 'check', category: checks[0].category, form: 'command', subject, checks });
}

function toNumber(digits: string): number {
  return Number(digits.replaceAll(',', ''));
}
