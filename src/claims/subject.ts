import { is, skip } from './roles.js';
import type { Token } from './tokens.js';
import { type Claim, FORMATTING } from './types.js';
import type { Form } from './vocabulary.js';

/** The checks that a noun phrase names, and how far it reaches. */
export interface Subject extends Pick<Claim, 'category' | 'scope' | 'count' | 'subjects' | 'tools' | 'command'> {
  form: Form;
  /** Where it starts in the line. */
  start: number;
  /** An earlier clause of the line has said how it ended. */
  hasResult?: boolean;
}

const isModifier = is('check', 'code', 'all', 'narrow', 'neutral', 'number', 'name', 'word', 'step', 'local');
const isDeterminer = is('article', 'all', 'neutral', 'number', 'narrow');
const isName = is('name', 'word');
const continuesNoun = is('check', 'word', 'problem', 'warning', 'code');
const isPreposition = is('preposition');
const isPlace = is('preposition', 'article', 'name', 'word', 'code', 'neutral', 'check', 'narrow', 'all', 'number');
const isArticle = is('article');

/** Whether the token names a check, unlike "test" in "test helper". */
export function isHead(tokens: Token[], index: number): boolean {
  const token = tokens[index];
  if (token?.role !== 'check') return false;
  const next = tokens[index + 1];
  return !continuesNoun(next) || takesVerb(token, next) || (token.form === 'command' && next?.role !== 'check');
}

/** A plural seldom describes another noun, so the word after it is its verb: "the tests cover". */
export function takesVerb({ form, category }: Token, next: Token | undefined): boolean {
  return form === 'plural' && category === 'test' && next?.role === 'word' && /^[a-z]/.test(next.text);
}

export function nounPhraseStart(tokens: Token[], head: number): number {
  let start = head;
  // "After the fix all tests pass": nothing but more determiners comes before one.
  while (isModifier(tokens[start - 1]) && tokens[start]?.role !== 'all') start--;
  const isDetermined = isArticle(tokens[start - 1]) || tokens[start]?.role === 'all';
  return isDetermined ? skip(tokens, start - 1, isDeterminer, -1) + 1 : start;
}

/** One subject, or several for a command such as `npm run lint && npm test`. None if it is no check after all. */
export function readSubjects(tokens: Token[], head: number): Subject[] {
  const phrase = tokens.slice(nounPhraseStart(tokens, head), head + 1);
  const noun = tokens[head] as Token;
  const { start } = phrase[0] as Token;
  const command = phrase.findLast(({ checks }) => checks);
  const describesCommand = noun.category === 'any' || noun.form === 'suite' || noun.category === command?.category;
  if (command?.checks && describesCommand) {
    return command.checks.map(({ category, tool }) => ({
      category,
      form: 'command',
      scope: 'unstated',
      subjects: [],
      tools: tool ? [tool] : [],
      command: command.text,
      count: countIn(phrase),
      start,
    }));
  }

  // "The lint checks" are lint, and "the permission checks" are none of ours.
  const named = phrase.findLast(({ category }) => category && category !== 'any') ?? noun;
  const { category = 'any' } = named;
  // "The TypeScript build" is the compiler's part of it.
  const isCompilation = category === 'build' && phrase.some((token) => token.category === 'typecheck');
  const form = isCompilation ? 'stage' : (named.form ?? 'group');
  const isCommonNoun = category === 'any' || (category === 'typecheck' && form === 'single');
  if (isCommonNoun && phrase.some(isName)) return [];
  // Not "the date formatting".
  if (noun.subject === FORMATTING && !phrase.every(is('check', 'code', 'all', 'article'))) return [];

  const subjects = [...namesIn(phrase), ...placesAfter(tokens, head + 1)];
  const isNarrow = subjects.length > 0 || phrase.some(is('narrow')) || isOneTest(phrase);
  const scope = isNarrow ? 'some' : phrase.some(is('all')) ? 'all' : 'unstated';
  const tools = phrase.filter((token) => token.form === 'tool').map(({ text }) => text.toLowerCase());
  const count = category === 'test' ? countIn(phrase) : undefined;
  return [{ category, form, scope, subjects, tools, count, start }];
}

/** The first check that the words name, wherever it stands. */
export function firstSubjects(tokens: Token[]): Subject[] {
  const head = tokens.findIndex((token, index) => isHead(tokens, index) && token.form !== 'verb');
  return head < 0 ? [] : readSubjects(tokens, head);
}

export function narrowed(subject: Subject, names: string[]): Subject {
  if (names.length === 0) return subject;
  return { ...subject, scope: 'some', subjects: [...new Set([...names, ...subject.subjects])] };
}

/** "Tests: `npm test`" and "`npm test`: 41 tests" each name one check twice. */
export function merged(heading: Subject | undefined, subject: Subject): Subject {
  if (heading?.category !== subject.category) return subject;
  return {
    ...narrowed(subject, heading.subjects),
    tools: [...new Set([...heading.tools, ...subject.tools])],
    command: subject.command ?? heading.command,
    start: Math.min(heading.start, subject.start),
  };
}

export function namesIn(tokens: Token[]): string[] {
  return tokens.map((token) => token.subject ?? (isName(token) ? token.text : '')).filter(Boolean);
}

/** "in sum.test.js", "for the parser". */
export function placesAfter(tokens: Token[], start: number): string[] {
  if (!isPreposition(tokens[start])) return [];
  return namesIn(tokens.slice(start, skip(tokens, start, isPlace)));
}

/** "on the changed files", "for the module I touched". */
export function limitsToSomeCode(tokens: Token[], start: number): boolean {
  const place = tokens.slice(start);
  return isPreposition(place[0]) && place.some(is('code')) && place.some(is('narrow', 'action'));
}

function isOneTest(phrase: Token[]): boolean {
  const form = phrase.at(-1)?.form;
  return form === 'named' || (form === 'single' && phrase.some(isArticle));
}

/** Not the 24 of "Node 24 tests", nor the 3 of "3 test files". */
function countIn(phrase: Token[]): number | undefined {
  const noun = phrase.at(-1) as Token;
  if (noun.category !== 'test' || !['plural', 'single', 'kind'].includes(noun.form ?? '')) return undefined;
  const index = phrase.findIndex(is('number'));
  const followsName = phrase[index - 1]?.role === 'word' && phrase[index + 1]?.role !== 'neutral';
  return followsName || phrase.slice(index + 1).some(is('code')) ? undefined : phrase[index]?.value;
}
