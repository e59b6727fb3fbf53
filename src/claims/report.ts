import { type Context, type Findings, NO_CONTEXT } from './context.js';
import { type Line, readLines } from './layout.js';
import { lexiconFor } from './lexicon.js';
import { splitSentences } from './phrases.js';
import { is } from './roles.js';
import { readSentence } from './sentence.js';
import { sieveFor } from './sieve.js';
import { foldTallies } from './tallies.js';
import { type Token, tokenize } from './tokens.js';
import type { Language } from './vocabulary.js';

/** A sentence that asserts or admits something. Positions are within `line`. */
export interface Statement extends Findings {
  line: string;
}

interface LineReading {
  statements: Statement[];
  /** What the lines under it inherit. */
  context: Context;
}

/** Reads the lines that may bear on a claim, each in the context of the lines that it stands under. */
export function readStatements(message: string, languages: Language[]): Statement[] {
  const lexicon = lexiconFor(languages);
  const sieve = sieveFor(message, languages);
  const readings = new Map<Line, LineReading>();
  const contextOf = (line: Line): Context => read(line).context;
  const parse = (line: Line, sibling?: Line): LineReading => {
    const text = sieve.sift(line.text);
    const tokens = foldTallies(tokenize(text, lexicon));
    // "Result: passed", under "Command: `pytest`".
    const isSequel = sibling && tokens[0]?.role === 'step' && tokens[1]?.role === 'colon';
    const above = isSequel ? [parse(sibling).context] : (line.listAbove ?? []).map(contextOf);
    return readLine(text, tokens, inherit(line.parent ? contextOf(line.parent) : NO_CONTEXT, above));
  };
  const read = (line: Line): LineReading => {
    const reading = readings.get(line) ?? parse(line, line.sibling);
    readings.set(line, reading);
    return reading;
  };

  const lines = readLines(message, sieve.wants, (column) => isOfAnotherTime(tokenize(column, lexicon)));
  return sieve.thin(lines).flatMap((line) => read(line).statements);
}

/** The name of a column such as "Before" or "Expected result". */
function isOfAnotherTime(name: Token[]): boolean {
  return (is('past', 'plan')(name[0]) || name[0]?.form === 'forecast') && !name.some(is('after', 'now'));
}

function inherit(context: Context, above: Context[]): Context {
  // "Both passed", under a list of commands.
  const listed = above.filter(({ isListOpen, hedge }) => isListOpen && hedge === 'none');
  const checks = listed.flatMap(({ topic, verb }) => (verb === 'action' ? [] : topic));
  const topic = (checks.length > 0 ? checks : context.topic).map((subject) => ({
    ...subject,
    start: 0,
    hasResult: false,
  }));
  const verb = checks.length > 0 ? 'run' : context.verb;
  const { hedge, cover } = context;
  return { hedge, topic, isListOpen: false, verb: topic.length > 0 ? verb : 'none', label: [], cover };
}

/** A tick lifts the hedge of a plan, and an empty box hedges every sentence after it. */
function hedgeOfLine(first: Token | undefined, { hedge }: Context): Context['hedge'] {
  if (first?.role === 'tick') return hedge === 'unreal' ? 'none' : hedge;
  return first?.form === 'box' ? 'unreal' : hedge;
}

function readLine(line: string, tokens: Token[], inherited: Context): LineReading {
  const hedge = hedgeOfLine(tokens[0], inherited);
  const statements: Statement[] = [];
  let context: Context = { ...inherited, hedge };

  for (const [index, phrases] of splitSentences(tokens).entries()) {
    if (index > 0) context = { ...NO_CONTEXT, hedge, topic: context.topic, verb: context.verb };
    const findings: Findings = { assertions: [], admissions: [] };
    context = readSentence(phrases, context, findings);
    if (phrases.some(({ tokens }) => tokens.some(is('repetition')))) {
      for (const assertion of findings.assertions) assertion.count = undefined;
    }
    if (findings.assertions.length + findings.admissions.length > 0) statements.push({ line, ...findings });
  }
  return { statements, context };
}
