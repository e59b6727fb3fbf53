import { is } from './roles.js';
import { type Token, token } from './tokens.js';
import type { Role } from './vocabulary.js';

const BAD = new Set<Role | undefined>(['problem', 'warning', 'fail', 'failed']);
const GOOD = new Set<Role>(['pass', 'skipped']);
const ENDS_TALLY = new Set<Role>(['comma', 'colon', 'dash', 'stop', 'open', 'close', 'break', 'and']);
/** What may stand between "no" and "errors". "No new errors" admits old ones, so `narrow` may not. */
const BETWEEN = new Set<Role | undefined>(['check', 'neutral', 'and']);
const MOST_BETWEEN = 4;
const RUN_TALLY = [is('number'), is('pass'), is('comma', 'and'), is('number'), is('skipped')];

/**
 * Turns counted results into plain ones: "0 failed" and "Failures: 0" become `clean`, "no lint errors" becomes
 * "lint" and `clean`, "2 errors" becomes "2" and `fail`, and "Passed: 41" becomes "41 passed".
 */
export function foldTallies(tokens: Token[]): Token[] {
  const folded: Token[] = [];
  for (let index = 0; index < tokens.length; ) {
    const tally =
      banner(tokens, index) ??
      labelled(tokens, index) ??
      ratio(tokens, index) ??
      denial(tokens, index) ??
      countFirst(tokens, index) ??
      countLast(tokens, index);
    if (tally) folded.push(...tally.tokens);
    else folded.push(tokens[index] as Token);
    index += tally?.length ?? 1;
  }
  return folded;
}

interface Tally {
  tokens: Token[];
  /** How many tokens they replace. */
  length: number;
}

/** Maven and Gradle end any task with "BUILD SUCCESSFUL". After another check, that is its result. */
function banner(tokens: Token[], start: number): Tally | undefined {
  if (tokens[start]?.text !== 'BUILD' || tokens[start + 1]?.role !== 'clean') return undefined;
  const followsCheck = tokens.slice(Math.max(0, start - MOST_BETWEEN), start).some(({ role }) => role === 'check');
  return followsCheck ? { tokens: [], length: 1 } : undefined;
}

/** "Backend 41 passed, 2 skipped" has lost a colon. Without the second count, it may be "scenario 41 passed". */
function labelled(tokens: Token[], start: number): Tally | undefined {
  const label = tokens[start] as Token;
  if (label.role !== 'word' || !RUN_TALLY.every((test, offset) => test(tokens[start + 1 + offset]))) return undefined;
  return { tokens: [label, token({ role: 'colon' }, '', label.end, label.end)], length: 1 };
}

/** "39 of 41" is 39/41. */
function ratio(tokens: Token[], start: number): Tally | undefined {
  const part = tokens[start] as Token;
  const whole = tokens[start + 2];
  if (part.value === undefined || tokens[start + 1]?.role !== 'neutral' || whole?.value === undefined) return undefined;
  return { tokens: [{ ...part, total: whole.value, end: whole.end }], length: 3 };
}

/** "Does not report any errors" is "no errors". */
function denial(tokens: Token[], start: number): Tally | undefined {
  const not = tokens[start] as Token;
  if (not.role !== 'not' || tokens[start + 1]?.role !== 'link') return undefined;
  const end = start + (tokens[start + 2]?.role === 'limit' ? 3 : 2);
  const noun = tokens[end];
  if (noun?.role !== 'problem' && noun?.role !== 'warning') return undefined;
  return { tokens: [token({ role: 'clean', value: 0 }, noun.text, not.start, noun.end)], length: end - start + 1 };
}

function countFirst(tokens: Token[], start: number): Tally | undefined {
  const count = tokens[start] as Token;
  if (count.role !== 'zero' && count.value === undefined) return undefined;
  let end = start + 1;
  while (end <= start + MOST_BETWEEN && BETWEEN.has(tokens[end]?.role)) end++;
  // "No tests are failing"
  const isClause = !count.value && end > start + 1 && tokens[end]?.role === 'link' && tokens[end + 1]?.role === 'fail';
  if (isClause) end++;
  const noun = tokens[end];
  if (!noun || !BAD.has(noun.role) || tokens[start + 1]?.role === 'and') return undefined;

  const between = tokens.slice(start + 1, end);
  if (count.value && between.some(({ role }) => role === 'and')) return undefined;
  if (count.value) return { tokens: [count, ...between, asFailure(noun)], length: end - start + 1 };

  // "No errors or warnings" and "no failing tests" are each one result.
  if (tokens[end + 1]?.role === 'and' && BAD.has(tokens[end + 2]?.role)) end += 2;
  else if (noun.role === 'fail' && tokens[end + 1]?.category) between.push(tokens[++end] as Token);
  const clean = token({ role: 'clean', value: 0 }, noun.text, count.start, (tokens[end] as Token).end);
  return { tokens: [...between, clean], length: end - start + 1 };
}

function countLast(tokens: Token[], start: number): Tally | undefined {
  const label = tokens[start] as Token;
  if (!GOOD.has(label.role) && !BAD.has(label.role)) return undefined;
  const hasColon = tokens[start + 1]?.text === ':' || tokens[start + 1]?.text === '：';
  const position = start + (hasColon ? 2 : 1);
  const count = tokens[position];
  // A measure word may follow the number.
  const length = position - start + (tokens[position + 1]?.role === 'neutral' ? 2 : 1);
  const next = tokens[start + length];
  if (count?.value === undefined || (next && !ENDS_TALLY.has(next.role))) return undefined;

  if (GOOD.has(label.role)) return { tokens: [count, label], length };
  // "Issue 2" is a heading.
  if (count.value > 0 && label.role === 'problem' && length === 2) return undefined;
  if (count.value > 0) return { tokens: [count, asFailure(label)], length };
  return { tokens: [token({ role: 'clean', value: 0 }, label.text, label.start, count.end)], length };
}

function asFailure(noun: Token): Token {
  return noun.role === 'problem' ? token({ role: 'fail' }, noun.text, noun.start, noun.end) : noun;
}
