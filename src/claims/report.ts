import { type Line, readLines } from './layout.js';
import { type Lexicon, lexiconFor } from './lexicon.js';
import { splitSentences } from './phrases.js';
import { type Context, type Findings, NO_CONTEXT, readSentence } from './sentence.js';
import { foldTallies } from './tallies.js';
import { tokenize } from './tokens.js';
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
  const readings = new Map<Line, LineReading>();
  const read = (line: Line): LineReading => {
    const reading =
      readings.get(line) ?? readLine(line.text, line.parent ? read(line.parent).context : NO_CONTEXT, lexicon);
    readings.set(line, reading);
    return reading;
  };
  const hasCue = ({ text }: Line): boolean =>
    languages.some(({ successCue, troubleCue }) => successCue.test(text) || troubleCue.test(text));
  const isCovered = ({ parent }: Line): boolean =>
    parent !== undefined && readings.get(parent)?.context.isCovered === true;

  return readLines(message).flatMap((line) => (hasCue(line) || isCovered(line) ? read(line).statements : []));
}

function readLine(line: string, inherited: Context, lexicon: Lexicon): LineReading {
  const tokens = foldTallies(tokenize(line, lexicon));
  const statements: Statement[] = [];
  // A ticked item of a plan has been done.
  const isHedged = inherited.isHedged && tokens[0]?.role !== 'tick';
  const topic = inherited.topic.map((subject) => ({ ...subject, start: 0 }));
  let context: Context = { ...inherited, isHedged, topic, verb: topic.length > 0 ? inherited.verb : 'none', label: [] };

  for (const [index, phrases] of splitSentences(tokens).entries()) {
    if (index > 0) context = { ...context, isHedged, label: [], isCovered: false };
    const findings: Findings = { assertions: [], admissions: [] };
    context = readSentence(phrases, context, findings);
    if (findings.assertions.length + findings.admissions.length > 0) statements.push({ line, ...findings });
  }
  return { statements, context };
}
