import { oneLine, plain } from '../../text/plain.js';
import { cleanOutput, LONGEST_LINE, withoutPrefix } from './lines.js';
import { scan } from './scan.js';
import { TOOLS } from './tools/index.js';
import type { Finding } from './types.js';

const WIDTH = 240;
/** How many lines from a failure's heading its details may lie. */
const REACH = 60;
const REACH_BACK = 3;

const NOISE = [
  /^[^\w\u00c0-\u1fff\u3040-\uffff]*$/, // blank lines, rules and carets
  /^(?:at |❯ )?.*(?:[( ]node:[a-z_]+[/:]|node_modules\/.*:\d|\(<anonymous>\))/, // other people's stack frames
  /^(?:[✓✔√] |ok |PASS\b|\(pass\)|--- PASS|=== RUN|test .* \.\.\. ok$|\[ +(?:OK|RUN) +\])/,
  /^(?:npm (?:error|ERR!|warn|notice)|note: run with|Compiling |# Subtest:|\d+\.\.\d+$)/,
  /^(?:duration_ms|type|failureType|code|name|operator|generatedMessage|stack|diff):/, // node:test's bookkeeping
  /^(?:[#ℹ] (?:tests|suites|cancelled|skipped|todo|duration_ms) |Start at |Duration |Snapshots: |Time: )/,
];
const ERROR = /(?:Error|Exception)\b|\b(?:error|ERROR|FAIL|FAILED|[Ff]ailed|fatal|panic|panicked|Traceback)\b/;
const COMPARISON = /^(?:E |[-+>] |(?:assert|expect|actual|received|got|want|left|right))|[!=]==/i;
const LOCATION = /\.\w{1,5}(?::\d+|", line \d+)/;

interface Line {
  offset: number;
  text: string;
}

/**
 * At most `limit` lines of a failed run, in the order printed: its summary, what failed, why and where.
 * Earlier failures get more room, since later ones often follow from them.
 */
export function failingLines(output: string, limit: number): string[] {
  const text = cleanOutput(output);
  const findings = scan(text, TOOLS);
  const lines = splitLines(text);
  const indexes = new Map(lines.map((line, index) => [line.offset, index]));
  const indexesOf = (found: Finding[]): number[] => found.flatMap(({ offset }) => indexes.get(offset) ?? []);

  const problems = findings.filter(({ kind }) => kind === 'problem');
  const closing = indexesOf(
    findings.filter(({ kind, failed }) => (kind === 'summary' && failed) || kind === 'refusal'),
  );
  const headings = problems.length > 0 ? indexesOf(problems) : errorLines(lines, limit);
  const detailsFirst = problems.some(({ tool }) => tool.detailsFirst);
  const details = headings
    .slice(0, limit)
    .map((heading, index) =>
      detailsFirst
        ? range(heading - 1, Math.max(headings[index - 1] ?? -1, heading - REACH))
        : [
            ...range(heading + 1, Math.min(headings[index + 1] ?? lines.length, heading + REACH)),
            ...range(heading - 1, Math.max(-1, heading - 1 - REACH_BACK)),
          ],
    );
  const telling = details.map((near) => near.filter((index) => isTelling(lines[index])));
  const ranked = [
    ...closing.slice(-1),
    ...headings.slice(0, limit).flatMap((heading, index) => [heading, ...(telling[index] ?? []).slice(0, 5)]),
    ...telling.flat(),
    ...details.flatMap((near) => near.slice(0, 8)),
    ...(headings.length > 0 ? [] : range(lines.length - 1, Math.max(-1, lines.length - 1 - REACH - limit))),
  ];
  return pick(lines, ranked, limit);
}

function splitLines(text: string): Line[] {
  let next = 0;
  return text.split('\n').map((line) => {
    const offset = next;
    next += line.length + 1;
    return { offset, text: line.slice(0, LONGEST_LINE) };
  });
}

/** Of a tool that we do not know, the last lines that speak of an error. */
function errorLines(lines: Line[], limit: number): number[] {
  const found = lines.flatMap((line, index) => (ERROR.test(line.text) && !isNoise(line) ? index : []));
  return found.slice(-Math.ceil(limit / 4));
}

/** The first lines of the ranking that say something new, back in their order. */
function pick(lines: Line[], ranked: number[], limit: number): string[] {
  const picked = new Map<string, number>();
  for (const index of ranked) {
    if (picked.size >= limit) break;
    const line = lines[index];
    if (line && !isNoise(line) && !picked.has(line.text.trim())) picked.set(line.text.trim(), index);
  }
  return [...picked.values()].sort((first, second) => first - second).map((index) => shorten(lines[index]?.text ?? ''));
}

function isNoise({ text }: Line): boolean {
  return readings(text).some((reading) => NOISE.some((pattern) => pattern.test(reading)));
}

function isTelling(line?: Line): boolean {
  if (!line || isNoise(line)) return false;
  return readings(line.text).some((reading) => [ERROR, COMPARISON, LOCATION].some((pattern) => pattern.test(reading)));
}

function readings(text: string): string[] {
  return [text.trim(), withoutPrefix(text.trim())];
}

function shorten(text: string): string {
  return text.length > WIDTH ? oneLine(text, WIDTH) : plain(text).trimEnd();
}

/** From one index up or down to another, which is left out. */
function range(from: number, until: number): number[] {
  return Array.from({ length: Math.abs(until - from) }, (_, step) => from + Math.sign(until - from) * step);
}
