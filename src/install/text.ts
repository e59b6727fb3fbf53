export function splice(text: string, start: number, end: number, insertion: string): string {
  return text.slice(0, start) + insertion + text.slice(end);
}

export function insert(text: string, offset: number, insertion: string): string {
  return splice(text, offset, offset, insertion);
}

export function newlineOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** Adds whole lines, ended as the text's own lines are. */
export function appendLines(text: string, lines: string[]): string {
  const newline = newlineOf(text);
  const isMidLine = /[^\n\uFEFF]$/.test(text);
  return text + (isMidLine ? newline : '') + lines.map((line) => line + newline).join('');
}

export function startOfLine(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1 || (text.startsWith('\uFEFF') ? 1 : 0);
}

export function indentOfLine(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(startOfLine(text, offset)))?.[0] ?? '';
}
