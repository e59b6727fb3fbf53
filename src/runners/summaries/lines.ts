import { plain } from '../../text/plain.js';
import type { Rule } from './types.js';

/** No runner's summary is longer, and the limit keeps every pattern cheap on minified code and data dumps. */
export const LONGEST_LINE = 600;

const PREFIXES = [
  /^[@\w./-]+(?:[ :][\w:.-]+)?:(?: |$)/, // turbo `web:test: `, pnpm and bun `apps/web test: `, nx and lerna `web: `
  /^\[(?!INFO|WARN|ERROR)[^\]]{1,80}\]:?(?: |$)/, // mise, task, concurrently, yarn; not Maven's levels
  /^[\w.-]+ +[|–](?: |$)/, // docker compose, hk
  /^#\d+ \d+\.\d+ /, // docker build
];

export interface Match {
  offset: number;
  prefix: string;
  groups: Record<string, string | undefined>;
}

/** The text that a terminal would show: no colours, and of a redrawn line only its last state. */
export function cleanOutput(output: string): string {
  const text = output.includes('\r') ? output.split('\n').map(lastDrawn).join('\n') : output;
  return text.includes('\x1b') ? plain(text) : text;
}

function lastDrawn(line: string): string {
  return line.split('\r').findLast((drawn) => drawn !== '' && plain(drawn) !== '') ?? '';
}

/** The lines of a cleaned output that follow a rule. Looks only at those that hold its hint. */
export function matchLines(text: string, rule: Rule): Match[] {
  const matches: Match[] = [];
  let found = text.indexOf(rule.hint);
  while (found !== -1 && found < text.length) {
    const offset = found === 0 ? 0 : text.lastIndexOf('\n', found - 1) + 1;
    const newline = text.indexOf('\n', found);
    const end = newline === -1 ? text.length : newline;
    const match = end - offset <= LONGEST_LINE && matchLine(text.slice(offset, end).trim(), rule);
    if (match) matches.push({ offset, ...match });
    found = text.indexOf(rule.hint, end + 1);
  }
  return matches;
}

/** A prefix cannot be told from the start of `test result: ok`, so a line that fails without it is tried whole. */
function matchLine(line: string, rule: Rule): Omit<Match, 'offset'> | undefined {
  const once = withoutPrefix(line);
  for (const rest of once === line ? [line] : [withoutPrefix(once), once, line]) {
    const match = rule.line.exec(rest);
    if (match) return { prefix: line.slice(0, line.length - rest.length).trim(), groups: match.groups ?? {} };
  }
  return undefined;
}

export function withoutPrefix(line: string): string {
  const prefix = PREFIXES.find((pattern) => pattern.test(line));
  return prefix ? line.replace(prefix, '').trimStart() : line;
}
