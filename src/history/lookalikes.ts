import { posix } from 'node:path';
import type { SimpleCommand } from '../shell/types.js';
import { writtenFiles } from '../shell/writes.js';

const CHECK_WORD =
  /(?:^|[^a-z])(?:tests?|spec|e2e|lint|typecheck|check|verify|build|compile)(?:$|[^a-z])|.(?:lint|test)$/;
/** Their `check` and `build` are about something else. */
const UNRELATED = new Set(['git', 'gh', 'curl', 'open', 'chmod', 'xargs']);
const WORDS_READ = 3;

/** The telling start of a command that is named like a check: `bin/rig test`. */
export function lookalikeOf(command: SimpleCommand): string | undefined {
  const words = command.words.slice(0, WORDS_READ).map(({ value }) => value);
  const last = words.findIndex(
    (word) => word.length < 60 && !/\s|^-/.test(word) && CHECK_WORD.test(posix.basename(word)),
  );
  if (last === -1 || UNRELATED.has(words[0] ?? '') || writtenFiles(command) !== 'unknown') return undefined;
  return words.slice(0, last + 1).join(' ');
}
