import { quote } from '../../shell/quote.js';

const PRELUDE_PREFIX = /^(?:\. (?:"[^"]*\/runtime\/prelude\.sh"|[^\s"]*\/runtime\/prelude\.sh); )+/;

/**
 * What goes before a command. Codex applies its rules only to scripts of plain words, so a path that would need
 * an escape gets no prefix: that would hide the command from them.
 */
export function preludePrefix(prelude: string): string | undefined {
  if (quote(prelude) === prelude) return `. ${prelude}; `;
  return /["$`\\\n]/.test(prelude) ? undefined : `. "${prelude}"; `;
}

/** Later hooks see the rewritten command, and a model may send one back. */
export function withoutPrelude(command: string): string {
  return command.replace(PRELUDE_PREFIX, '');
}
