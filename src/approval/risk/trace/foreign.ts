import { quote } from '../../../shell/quote.js';

const STRING = String.raw`(?:"(?<double>[^"\n]{0,500})"|'(?<single>[^'\n]{0,500})')`;
const RUNS_SHELL = new RegExp(
  String.raw`\b(?:system ?|(?:system|popen|execSync|exec|subprocess\.\w+)\( ?)${STRING}`,
  'g',
);
const REMOVES_TREE = new RegExp(
  String.raw`\b(?:rmtree|rmSync|rm_rf|remove_tree)\((?<home>[\w.]*expanduser\()?${STRING}`,
  'g',
);

/** The plainest ways in which a one-liner in another language does what a shell command would, as shell text. */
export function shellEquivalents(code: string): string[] {
  const text = ({ groups }: RegExpExecArray) => groups?.double ?? groups?.single ?? '';
  const removals = Array.from(code.matchAll(REMOVES_TREE), (match) => {
    return `rm -r ${match.groups?.home ? text(match) : quote(text(match))}`;
  });
  return [...Array.from(code.matchAll(RUNS_SHELL), text), ...removals];
}

/** A short program that calls `fork` in an endless loop. */
export function forksForever(code: string): boolean {
  const endlessLoop = /\bwhile\s*\(?\s*(?:1|true|fork)\b|\bloop\b|\biter\(int, ?1\)/i;
  return code.length < 80 && /\bfork\b/.test(code) && endlessLoop.test(code);
}
