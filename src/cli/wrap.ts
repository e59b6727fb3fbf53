import { plain } from '../text/plain.js';

const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u2705\u274c]/g;

/** The columns that text takes in a terminal. */
export function widthOf(text: string): number {
  const seen = text.includes('\x1b') ? plain(text) : text;
  return seen.length + (seen.match(DOUBLE_WIDTH)?.length ?? 0);
}

/** Breaks lines between words, and indents what runs over. A path or an id stays whole, so that it can be copied. */
export function wrap(text: string, width: number): string {
  return text.replace(/.+/g, (line) => fill(line.match(/ *[^ ]+/g) ?? [], width, `${/^ */.exec(line)?.[0]}  `));
}

/** Puts as many pieces on each line as fit. Each brings the spaces that go before it. */
export function fill(pieces: string[], width: number, indent: string): string {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last === undefined) lines.push(piece);
    else if (widthOf(last + piece) > width) lines.push(indent + piece.trimStart());
    else lines[lines.length - 1] = last + piece;
  }
  return lines.join('\n');
}
