import { dirname, join } from 'node:path';
import { listFolder, readText } from '../../receipts/files.js';
import { codexFolder } from './folder.js';

const TRIPLE_QUOTED = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'`;
/** A Starlark comment, or a string with its `r` prefix. */
export const TOKEN: RegExp = new RegExp(
  String.raw`#.*|\br(${TRIPLE_QUOTED}|${QUOTED})|(${TRIPLE_QUOTED}|${QUOTED})`,
  'g',
);
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '' };
const SCRIPT_FLAG = /^-l?c$/;

/**
 * Whether the prefix leaves the user's permissions as they are: our rule for it must be there,
 * and no rule may name the whole script (`["bash", "-lc", "make test 2>&1"]`), which would stop matching.
 */
export function rulesAllowPrefix(prelude: string, command: string, project: string): boolean {
  const userStrings = stringsIn(join(codexFolder(process.env), 'rules'));
  const strings = [...userStrings, ...ancestors(project).flatMap((folder) => stringsIn(join(folder, '.codex/rules')))];
  return userStrings.includes(prelude) && !namesScript(strings, command);
}

function namesScript(strings: string[], command: string): boolean {
  // Among alternatives a script need not follow its flag, but only a script has spaces.
  const followsFlag = (index: number): boolean => SCRIPT_FLAG.test(strings[index - 1] ?? '');
  const mayBeAlternative = /\s/.test(command) && strings.some((text) => SCRIPT_FLAG.test(text));
  return strings.some((text, index) => text === command && (mayBeAlternative || followsFlag(index)));
}

function stringsIn(folder: string): string[] {
  const tokens = rulesFilesIn(folder).flatMap((text) => [...text.matchAll(TOKEN)]);
  return tokens.flatMap(([, raw, cooked]) => stringOf(raw, cooked) ?? []);
}

export function rulesFilesIn(folder: string): string[] {
  const files = listFolder(folder).filter((name) => name.endsWith('.rules'));
  return files.map((name) => readText(join(folder, name)) ?? '');
}

/** The value of a `TOKEN`. Undefined for a comment. */
export function stringOf(raw: string | undefined, cooked: string | undefined): string | undefined {
  return raw ? unquote(raw) : cooked && decode(unquote(cooked));
}

function unquote(literal: string): string {
  const quotes = /^("""|''')/.test(literal) ? 3 : 1;
  return literal.slice(quotes, -quotes);
}

function decode(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|([\s\S]))/gi, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
  );
}

export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}
