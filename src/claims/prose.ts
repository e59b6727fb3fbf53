const FENCE = /^[ \t]*(```+(?=[^`\n]*$)|~~~+)/gm;
const QUOTE_OR_RULE = /^>|^[|:\s-]*$/;
const WRAP_WIDTH = 60;

/** The lines that are the message's own words: no code blocks or quotations. Hard-wrapped lines are joined. */
export function proseLines(message: string): string[] {
  const lines: string[] = [];
  let above = '';
  for (const line of withoutCodeBlocks(message).split(/\r\n?|\n/)) {
    const text = line.trim();
    const isWrapped = continues(above, text);
    above = QUOTE_OR_RULE.test(text) ? '' : text;
    if (above) lines.push(isWrapped ? `${lines.pop()} ${text}` : line);
  }
  return lines;
}

function continues(above: string, text: string): boolean {
  const splitsCode = opensSpan(above) && opensSpan(text) && !/^[-*+] /.test(text);
  return splitsCode || (above.length > WRAP_WIDTH && /[a-z,]/.test(above.slice(-1)) && /^[a-z]/.test(text));
}

function opensSpan(text: string): boolean {
  return text.includes('`') && text.split('`').length % 2 === 0;
}

function withoutCodeBlocks(message: string): string {
  let prose = '';
  let start = 0;
  let opening: string | undefined;
  for (const { 0: whole, 1: fence = '', index } of message.matchAll(FENCE)) {
    if (opening === undefined) {
      prose += message.slice(start, index);
      opening = fence;
    } else if (fence.startsWith(opening)) {
      start = index + whole.length;
      opening = undefined;
    }
  }
  return opening === undefined ? prose + message.slice(start) : prose;
}
