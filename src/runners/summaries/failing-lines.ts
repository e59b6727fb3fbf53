import { oneLine, plain } from '../../text/plain.js';
import { cleanOutput, LONGEST_LINE, withoutPrefix } from './lines.js';
import { scan } from './scan.js';
import { TOOLS } from './tools/index.js';
import type { Finding } from './types.js';

const WIDTH = 240;
/** How many lines from a failure's heading its details may lie: on their usual side, and on the other. */
const REACH = 60;
const SHORT_REACH = 5;
/** The lines of each failure that are shown before those of the next. */
const ESSENTIAL_LINES = 5;
/** Longer lines are shown once. Short ones, such as `+ 2`, mean something new each time. */
const REPEATABLE_LENGTH = 16;

const NOISE = [
  /^[^\w\u00c0-\u1fff\u3040-\uffff]*$/, // blank lines, rules and carets
  /[( ]node:[a-z_]+[/:]|(?:node_modules|site-packages)\/\S*:\d|\(<anonymous>\)/, // other people's stack frames
  /^(?:[✓✔√] |ok |\? {3}|PASS\b|\(pass\)|--- (?:PASS|SKIP)|=== RUN|test .* \.\.\. ok$|\[ +(?:OK|RUN) +\])/,
  /^npm (?:warn|notice|(?:error|ERR!)(?:$| (?:code|path|workspace|location|command|A complete log)))/,
  /^(?:note: run with|Compiling |# Subtest:|\d+\.\.\d+$)/,
  /^(?:duration_ms|type|failureType|code|name|operator|generatedMessage|stack|diff):/, // node:test's bookkeeping
  /^(?:[#ℹ] (?:tests|suites|cancelled|skipped|todo|duration_ms) |Start at |Duration |Snapshots: |Time: )/,
];
const ERROR = /(?:Error|Exception)\b|\b(?:error|ERROR|FAIL|FAILED|[Ff]ailed|fatal|panic|panicked|Traceback)\b/;
const COMPARISON = /^(?:E |[-+>] |assert|expect|actual|received|got|want|left|right)|[!=]==? /i;
const LOCATION = /\.[a-z]{1,5}(?::\d+|", line \d+)/;

interface Line {
  index: number;
  offset: number;
  text: string;
}

/** The line that names a failure or states an error. */
interface Heading {
  line: Line;
  prefix: string;
  detailsFirst: boolean;
}

interface Failure {
  heading: Line;
  /** What failed, why and where. */
  telling: Line[];
  /** Whatever stands next to the heading. */
  context: Line[];
}

/**
 * At most `limit` lines of a failed run, in the order printed: its summary, what failed, why and where.
 * The first failure gets the most room, since later ones often follow from it.
 */
export function failingLines(output: string, limit: number): string[] {
  const text = cleanOutput(output);
  const lines = splitLines(text);
  const byOffset = new Map(lines.map((line) => [line.offset, line]));
  const findings = scan(text, TOOLS);
  const summary = findings.findLast(({ kind, failed }) => (kind === 'summary' && failed) || kind === 'refusal');
  const problems = findings.filter(({ kind }) => kind === 'problem').slice(0, limit + 1);
  const headings =
    problems.length > 0 ? problems.flatMap((found) => toHeading(found, byOffset)) : guessHeadings(lines, limit);

  const failures = headings.map((_, index) => readFailure(lines, headings, index));
  const essentials = failures.map(({ heading, telling }) => [heading, ...telling.slice(0, ESSENTIAL_LINES)]);
  const ranked = [
    summary && byOffset.get(summary.offset),
    ...(essentials[0] ?? lines.slice(-limit - REACH).reverse()),
    ...failures.slice(0, limit / 3).map(({ heading }) => heading),
    ...essentials.flat(),
    ...failures.flatMap(({ telling }) => telling),
    ...failures.flatMap(({ context }) => context),
  ];
  return pick(ranked, limit).map(shorten);
}

function splitLines(text: string): Line[] {
  return Array.from(text.matchAll(/[^\n]+/g), (line, index) => ({
    index,
    offset: line.index,
    text: line[0].slice(0, LONGEST_LINE),
  }));
}

function toHeading({ offset, prefix, tool }: Finding, byOffset: Map<number, Line>): Heading[] {
  const line = byOffset.get(offset);
  return line ? [{ line, prefix, detailsFirst: tool.detailsFirst === true }] : [];
}

/** Of a tool that we do not know, the last lines that speak of an error. */
function guessHeadings(lines: Line[], limit: number): Heading[] {
  const errors = lines.filter((line) => ERROR.test(line.text) && !isNoise(line));
  return errors.slice(-Math.ceil(limit / 4)).map((line) => ({ line, prefix: '', detailsFirst: false }));
}

function readFailure(lines: Line[], headings: Heading[], position: number): Failure {
  const { line, prefix, detailsFirst } = headings[position] as Heading;
  const start = Math.max((headings[position - 1]?.line.index ?? -1) + 1, line.index - REACH);
  const end = Math.min(headings[position + 1]?.line.index ?? lines.length, line.index + REACH);
  const belongs = (other: Line): boolean => other.text.trimStart().startsWith(prefix) && !isNoise(other);
  const above = lines.slice(start, line.index).filter(belongs).reverse();
  const below = lines.slice(line.index + 1, end).filter(belongs);
  const [near, far] = detailsFirst ? [above, []] : [below, above.slice(0, SHORT_REACH)];
  // Linters indent a finding below its file name, or a location below its message.
  const parent = above.filter((other) => indentOf(other) < indentOf(line)).slice(0, 1);
  const telling = [...parent, ...[...near, ...far].filter(isTelling)];
  return { heading: line, telling, context: near.slice(0, SHORT_REACH) };
}

/** The first lines of the ranking that say something new, back in their order. */
function pick(ranked: (Line | undefined)[], limit: number): Line[] {
  const picked = new Map<string | number, Line>();
  for (const line of ranked) {
    if (picked.size >= limit) break;
    if (!line || isNoise(line)) continue;
    const text = line.text.trim();
    const key = text.length > REPEATABLE_LENGTH ? text : line.index;
    if (!picked.has(key)) picked.set(key, line);
  }
  return [...picked.values()].sort((first, second) => first.index - second.index);
}

function isNoise(line: Line): boolean {
  return matchesAny(line, NOISE);
}

function isTelling(line: Line): boolean {
  return matchesAny(line, [ERROR, COMPARISON, LOCATION]);
}

function matchesAny({ text }: Line, patterns: RegExp[]): boolean {
  const whole = text.trim();
  const bare = withoutPrefix(whole);
  return patterns.some((pattern) => pattern.test(whole) || pattern.test(bare));
}

function indentOf({ text }: Line): number {
  return text.length - text.trimStart().length;
}

function shorten({ text }: Line): string {
  return text.length > WIDTH ? oneLine(text, WIDTH) : plain(text).trimEnd();
}
