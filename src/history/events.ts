import { readLines } from './lines.js';
import { parseRow } from './rows.js';
import type {
  Conversation,
  Follows,
  Occasion,
  ReadingLog,
  RowReader,
  Say,
  Transcript,
  TranscriptEvent,
} from './types.js';

const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;

/** All that happened in a conversation and its subagents, in order of time. Each `say` that is left ends a turn. */
export function* readEvents(conversation: Conversation, log: ReadingLog, follows: Follows): Generator<TranscriptEvent> {
  const sources = conversation.transcripts.flatMap((transcript) => {
    const reader = transcript.format.createReader(transcript, conversation, follows);
    const events = keepOnlyReplies(readTranscript(transcript, reader, log));
    const first = events.next();
    return first.done ? [] : [{ events, next: first.value }];
  });
  while (sources.length > 0) {
    const earliest = sources.reduce((best, source) => (source.next.time < best.next.time ? source : best));
    yield earliest.next;
    const following = earliest.events.next();
    if (following.done) sources.splice(sources.indexOf(earliest), 1);
    else earliest.next = following.value;
  }
}

export function noteUnread(log: ReadingLog, file: string, error: unknown): void {
  const { code, message } = error as NodeJS.ErrnoException;
  const reason = code === 'EACCES' ? 'permission denied' : message;
  log.unread.set(reason, (log.unread.get(reason) ?? new Set<string>()).add(file));
}

function* readTranscript(transcript: Transcript, reader: RowReader, log: ReadingLog): Generator<TranscriptEvent> {
  const subagent = transcript.parent === undefined ? undefined : transcript.id;
  const onRead = (bytes: number) => {
    log.bytes += bytes;
    log.onProgress?.();
  };
  try {
    for (const line of readLines(transcript.file, onRead)) {
      for (const event of readLine(line, reader, log)) {
        event.subagent ??= subagent;
        yield event;
      }
    }
  } catch (error) {
    noteUnread(log, transcript.file, error);
  }
}

function readLine(line: Buffer, reader: RowReader, log: ReadingLog): TranscriptEvent[] {
  const looksWhole = line[0] === OPENING_BRACE && (line.at(-1) === CLOSING_BRACE || line.at(-2) === CLOSING_BRACE);
  if (looksWhole ? !reader.wants(line) : line.toString().trim() === '') return [];
  try {
    return reader.read(parseRow(line));
  } catch {
    log.damagedLines += 1;
    return [];
  }
}

/** The gate judges only the message that ends a turn, so remarks between tool calls are dropped. */
function* keepOnlyReplies(events: Iterable<TranscriptEvent>): Generator<TranscriptEvent, void> {
  const lastSaid = new Map<string | undefined, Say & Occasion>();
  for (const event of events) {
    const said = lastSaid.get(event.subagent);
    if (event.kind === 'say') {
      const continues = said !== undefined && event.message !== undefined && event.message === said.message;
      lastSaid.set(event.subagent, continues ? { ...event, text: `${said.text}\n${event.text}` } : event);
      continue;
    }
    if (event.kind === 'pause' && said) yield said;
    if (event.kind === 'pause' || event.kind === 'tool') lastSaid.delete(event.subagent);
    else yield event;
  }
  yield* lastSaid.values();
}
