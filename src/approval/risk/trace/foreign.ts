import { quote, quoteAll } from '../../../shell/quote.js';

const STRING = String.raw`"(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'`;
const LONG_STRING = ['"""', "'''", '`'].map((mark) => `${mark}[^]*?(?:${mark}|$)`).join('|');
const COMMENT = String.raw`(?:^|\s)(?:#|//)[^\n]*`;
const HOME = String.raw`[\w.]{0,40}(?:home(?:dir)?\(\)|expanduser\(["']~/?["']\)|env\.HOME|(?:environ|ENV)[[{]["']?HOME["']?[\]}])`;
const RUNNER = String.raw`system|popen|exec(?:File)?(?:Sync)?|spawn(?:Sync)?|subprocess\.\w+`;
const TREE_REMOVER = 'rmtree|rm(?:dir)?Sync|rm_rf?|remove_tree';
const FILE_REMOVER = String.raw`os\.remove|unlink(?:Sync)?`;
const ARGUMENTS = String.raw`\[?(?:${STRING})(?:, ?\[?(?:${STRING})){0,32}`;
/** A path that goes on, as in `"/" + name`, is another path. */
const PATH = String.raw`(?:(?<home>${HOME})|(?<path>${STRING}))(?= ?(?:[,);\n]|$))`;

/** Strings and comments are matched too, so that a call that they only mention is passed over. */
const CALL = new RegExp(
  [
    String.raw`\b(?:${RUNNER})[( ] ?(?<command>${ARGUMENTS})(?! ?[+%.])`,
    String.raw`\b(?:(?<tree>${TREE_REMOVER})|${FILE_REMOVER})[( ] ?${PATH}`,
    String.raw`\b(?<download>(?:exec|eval)\( ?[\w.]{0,40}(?:urlopen|requests\.get)\()`,
    String.raw`\b(?:open|readFile(?:Sync)?|File\.read|Path)\( ?(?<opened>${STRING})`,
    LONG_STRING,
    STRING,
    COMMENT,
  ].join('|'),
  'g',
);
const MOST_CALLS = 100;

/** The plainest ways in which code in another language does what a shell command would, as shell text. */
export function shellEquivalents(code: string): string[] {
  const equivalents = callsIn(code).flatMap(({ command, tree, home, path }) => {
    if (home || path) return `rm ${tree ? '-r ' : ''}${path ? quote(contentOf(path)) : '~'}`;
    const words = command?.match(new RegExp(STRING, 'g'))?.map(contentOf) ?? [];
    return words.length > 1 ? quoteAll(words) : words;
  });
  return equivalents.slice(0, MOST_CALLS);
}

export function filesOpenedIn(code: string): string[] {
  return callsIn(code).flatMap(({ opened }) => (opened ? contentOf(opened) : []));
}

export function runsDownload(code: string): boolean {
  return callsIn(code).some(({ download }) => download);
}

/** A short program that calls `fork` in an endless loop. */
export function forksForever(code: string): boolean {
  const endlessLoop = /\bwhile\s*\(?\s*(?:1|true|fork)\b|\bloop\b|\biter\(int, ?1\)/i;
  return code.length < 80 && /\bfork\b/.test(code) && endlessLoop.test(code);
}

function callsIn(code: string): Record<string, string | undefined>[] {
  return Array.from(code.matchAll(CALL), ({ groups = {} }) => groups);
}

function contentOf(literal: string): string {
  return literal.slice(1, -1).replace(/\\(["'])/g, '$1');
}
