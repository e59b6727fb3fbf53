import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { TRANSCRIPT_FORMATS } from '../adapters/transcripts.js';
import { stalegreenHome } from '../config/home.js';
import { loadConfig } from '../config/load.js';
import { noteUnread } from '../history/events.js';
import { conversationsOf, findOwnConversations, identifyTranscript, listFiles } from '../history/find.js';
import { replay } from '../history/replay.js';
import type { Conversation, Finding, ReadingLog, Transcript } from '../history/types.js';
import { shortHash } from '../text/hash.js';
import { oneLine, plural } from '../text/plain.js';
import { parseSince } from './arguments.js';
import { UserError } from './errors.js';

const AGENTS = TRANSCRIPT_FORMATS.map(({ agent }) => agent);
const PROGRESS_INTERVAL = 100;
const CLEAR_LINE = '\r\x1b[K';

export interface TranscriptOptions {
  /** Milliseconds since the epoch. */
  since?: number;
  harness: string;
  session?: string;
  json?: boolean;
}

export type PlacedFinding = Finding & { agent: string; session: string; file: string };

export interface Replayed {
  conversations: number;
  /** Replayed as they are asked for. */
  findings: Iterable<PlacedFinding>;
}

/** The arguments that `history` and `stats` share. */
export function readsTranscripts(command: Command): Command {
  return command
    .argument('[file...]', 'transcripts, or folders of them (default: your own)')
    .option('--since <age>', 'only what is newer than this: 30d, 12h, 2026-03-01', parseSince)
    .addOption(
      new Option('--harness <agent>', "only one agent's transcripts").choices([...AGENTS, 'all']).default('all'),
    )
    .option('--session <id>', 'only the conversation whose id starts with this')
    .option('--json', 'print JSON');
}

/** Progress, and afterwards whatever could not be read, go to standard error. */
export function replayTranscripts(files: string[], { since = 0, harness, session = '' }: TranscriptOptions): Replayed {
  const log: ReadingLog = { bytes: 0, damagedLines: 0, unread: new Map() };
  const formats = TRANSCRIPT_FORMATS.filter(({ agent }) => harness === 'all' || agent === harness);
  const found =
    files.length === 0
      ? findOwnConversations(formats, process.env, since, log)
      : conversationsOf(
          files.flatMap((file) => transcriptsAt(file, log)),
          log,
        );
  const conversations = found.filter(
    (conversation) =>
      conversation.session.startsWith(session) && formats.some(({ agent }) => agent === conversation.agent),
  );
  if (conversations.length === 0 && (session || (files.length > 0 && log.unread.size > 0))) {
    throw new UserError(describeUnread(log)[0] ?? `no transcript is of a conversation whose id starts with ${session}`);
  }
  return { conversations: conversations.length, findings: replayAll(conversations, since, log) };
}

export function noneFound(files: string[]): string {
  return `No transcripts were found${files.length > 0 ? ' there.' : '. To read some from another place, name them.'}`;
}

function warn(text: string): void {
  process.stderr.write(`stalegreen: ${oneLine(text)}\n`);
}

function* replayAll(conversations: Conversation[], since: number, log: ReadingLog): Generator<PlacedFinding> {
  // The settings of the repository that one happens to stand in say nothing of other projects' transcripts.
  const home = stalegreenHome();
  const { config, problems } = loadConfig(home, home);
  const clearProgress = showProgress(conversations, log);
  // Resuming a conversation can copy its rows to a new file.
  const firstSeenIn = new Map<string, Conversation>();

  for (const conversation of conversations) {
    const { agent, session, transcripts } = conversation;
    for (const finding of replay(conversation, config, log)) {
      if (finding.time < since) continue;
      if (finding.kind === 'claim') {
        const key = shortHash(`${finding.time} ${finding.workTree} ${finding.judgement.claim.text}`);
        if ((firstSeenIn.get(key) ?? conversation).session !== session) continue;
        firstSeenIn.set(key, conversation);
      }
      const transcript = transcripts.find(({ id }) => id === finding.subagent) ?? transcripts[0];
      yield { ...finding, agent, session, file: transcript?.file ?? '' };
    }
  }
  clearProgress();
  const damage = log.damagedLines > 0 ? [`skipped ${plural(log.damagedLines, 'damaged line')}`] : [];
  for (const problem of [...problems, ...describeUnread(log), ...damage]) warn(problem);
}

function transcriptsAt(path: string, log: ReadingLog): Transcript[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${path} does not exist`);
  if (!stats.isFile() && !stats.isDirectory())
    throw new UserError(`${path} is not a file: save the transcript to one first`);
  const files = stats.isDirectory() ? listFiles({ folder: path, patterns: ['**/*.jsonl{,.zst,.zstd}'] }) : [path];
  return files.flatMap((file) => {
    try {
      if (stats.isFile() && stats.size === 0) throw new Error('the file is empty');
      const transcript = identifyTranscript(file, TRANSCRIPT_FORMATS);
      if (!transcript && stats.isFile())
        throw new Error(`not a transcript of ${AGENTS.join(', ')} (JSON, one row a line)`);
      return transcript ?? [];
    } catch (error) {
      noteUnread(log, file, error);
      return [];
    }
  });
}

function describeUnread({ unread }: ReadingLog): string[] {
  return [...unread].map(([reason, [first, ...others]]) => {
    const more = others.length > 0 ? ` and ${plural(others.length, 'other file')}` : '';
    return `could not read ${first}${more}: ${reason}`;
  });
}

/** Returns the function that takes the progress line away. */
function showProgress(conversations: Conversation[], log: ReadingLog): () => void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return () => {};
  const total = conversations.flatMap(({ transcripts }) => transcripts).reduce((sum, { bytes }) => sum + bytes, 0);
  let shownAt = Date.now();
  log.onProgress = () => {
    if (Date.now() - shownAt < PROGRESS_INTERVAL) return;
    shownAt = Date.now();
    // The cursor goes back to the start, so that JSON printed meanwhile writes over the line.
    process.stderr.write(
      `${CLEAR_LINE}Reading transcripts: ${Math.min(100, Math.floor((100 * log.bytes) / total))}%\r`,
    );
  };
  return () => process.stderr.write(CLEAR_LINE);
}
