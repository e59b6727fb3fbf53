import { numberIn, objectIn, textOf } from '../../history/rows.js';

/** What the model was told of one command. */
export interface CommandResult {
  output: string;
  status?: number;
  /** Set while the command still runs. */
  session?: string;
  refused?: boolean;
}

interface JsonResult {
  output?: string;
  exit_code?: number;
  session_id?: number;
  metadata?: { exit_code?: number };
}

const OUTPUT_HEADING = /^Output:\n?/m;
const HEADER_START = /^(?:Chunk ID|Command|Wall time|Exit code):/;
const HEADER_STATUS = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const HEADER_SESSION = /^Process running with session ID (\d+)/m;
/** A cell prints these as it likes: `EXIT=0`, `session_id: 7`. */
const PRINTED_STATUS = /^\W{0,3}exit(?:[_ ]?code)?\W{1,3}?(-?\d+)\W{0,3}$/im;
const PRINTED_SESSION = /^\W{0,3}session(?:[_ ]?id)?\W{1,3}(\d+)\W{0,3}$/im;
const REFUSAL =
  /^(?:[\w ]{0,30}(?:failed|error):? [^\n]{0,400})?\b(?:rejected|blocked by PreToolUse hook)|^Command blocked/i;

/** The answer to a direct call, in any of the forms that it has had. */
export function readResult(text: string): CommandResult {
  return structuredResult(text) ?? { output: text, refused: REFUSAL.test(text) };
}

/** What a cell printed, as one result for each of its `count` commands if it can be told apart. */
export function readCellResults(parts: string[], count: number): CommandResult[] {
  const structured = parts.flatMap((part) => structuredResult(part) ?? listedResults(part));
  if (structured.length === count) return structured;
  if (count > 1 && parts.length === count) return parts.map(printedResult);
  const whole = printedResult(
    structured.length > 0 ? structured.map(({ output }) => output).join('\n') : parts.join('\n'),
  );
  return Array.from({ length: count }, () => (count === 1 ? whole : { output: whole.output }));
}

/** A cell's answer is a header and then one part for each thing that it printed. */
export function splitCellOutput(output: unknown): { runningCell?: string; parts: string[] } {
  const [first = '', ...rest] = Array.isArray(output) ? output.map((part) => textOf([part])) : [textOf(output)];
  const [header, body] = splitHeader(first);
  return { runningCell: /^Script running with cell ID (\w+)/.exec(header)?.[1], parts: body ? [body, ...rest] : rest };
}

function structuredResult(text: string): CommandResult | undefined {
  const json = objectIn<JsonResult>(text);
  if (json) return fromJson(json);
  if (!HEADER_START.test(text)) return undefined;
  const [header, output] = splitHeader(text);
  return { output, status: numberIn(header, HEADER_STATUS), session: HEADER_SESSION.exec(header)?.[1] };
}

/** `text(await Promise.all([...]))`. */
function listedResults(text: string): CommandResult[] {
  const list = text.startsWith('[') ? objectIn<{ list: JsonResult[] }>(`{"list":${text}}`)?.list : undefined;
  return (list ?? []).flatMap((json) => fromJson(json) ?? []);
}

function fromJson(json: JsonResult | null): CommandResult | undefined {
  if (typeof json?.output !== 'string') return undefined;
  const status = json.exit_code ?? json.metadata?.exit_code;
  return {
    output: json.output,
    status: typeof status === 'number' ? status : undefined,
    session: json.session_id?.toString(),
  };
}

function printedResult(output: string): CommandResult {
  const edges = output.length > 400 ? `${output.slice(0, 200)}\n${output.slice(-200)}` : output;
  return { output, status: numberIn(edges, PRINTED_STATUS), session: PRINTED_SESSION.exec(edges)?.[1] };
}

function splitHeader(text: string): [header: string, body: string] {
  const heading = OUTPUT_HEADING.exec(text);
  return heading ? [text.slice(0, heading.index), text.slice(heading.index + heading[0].length)] : [text, ''];
}
