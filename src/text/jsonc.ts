import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

/** Reads JSON as people save it: with a BOM, comments or trailing commas. An empty text gives undefined. */
export function parseJsonc(saved: string): unknown {
  const text = saved.replace(/^\uFEFF/, '');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  throw new Error(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${cause.toLowerCase()}`);
}
