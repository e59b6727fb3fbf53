import { InvalidArgumentError } from 'commander';
import { quoteAll } from '../shell/quote.js';
import { parseDuration } from '../text/duration.js';
import { UserError } from './errors.js';

/** A command line given in quotes or as loose words. After the first kind `--json` is ours, among the second its own. */
export function readCommandLine(words: string[], usage: string): { command: string; hasTrailingJson: boolean } {
  const [first = ''] = words;
  const hasTrailingJson = words.length === 2 && words[1] === '--json' && /\s/.test(first);
  const command = words.length === 1 || hasTrailingJson ? first : quoteAll(words);
  if (!command.trim()) throw new UserError(`the command is empty; try: stalegreen ${usage} 'npm test'`);
  return { command, hasTrailingJson };
}

export function parseSince(text: string): number {
  const age = parseDuration(text);
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(`${text}T00:00`) : Number.NaN;
  if (age === undefined && Number.isNaN(date))
    throw new InvalidArgumentError('Give an age such as 30d or 12h, or a date such as 2026-03-01.');
  return age === undefined ? date : Date.now() - age;
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}
