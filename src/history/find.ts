import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import glob from 'fast-glob';
import { quietly } from '../text/quietly.js';
import { noteUnread } from './events.js';
import { readLines } from './lines.js';
import { parseRow } from './rows.js';
import type { Conversation, FileSearch, ReadingLog, Transcript, TranscriptFormat } from './types.js';

/** Rows that say nothing of their format may come first. */
const ROWS_TO_IDENTIFY = 500;

/** The user's own conversations that were active after `since`, oldest first. */
export function findOwnConversations(
  formats: TranscriptFormat[],
  env: NodeJS.ProcessEnv,
  since: number,
  log: ReadingLog,
): Conversation[] {
  const transcripts = formats.flatMap((format) => identifyAll(format.search(env), format, log));
  return groupTranscripts(transcripts).filter((conversation) => lastActive(conversation) >= since);
}

/** The conversations of these transcripts, with the subagents found near them. */
export function conversationsOf(transcripts: Transcript[], log: ReadingLog): Conversation[] {
  const searches = new Map(
    transcripts.map(({ file, format }) => {
      const search = format.searchNear(file);
      return [JSON.stringify(search), { search, format }];
    }),
  );
  const near = [...searches.values()].flatMap(({ search, format }) =>
    identifyAll(search, format, { ...log, unread: new Map() }),
  );
  const given = new Set(transcripts.map(({ file }) => file));
  const subagents = new Map(
    near.filter(({ file, parent }) => parent !== undefined && !given.has(file)).map((one) => [one.file, one]),
  );
  return groupTranscripts([...transcripts, ...subagents.values()]).filter((conversation) =>
    conversation.transcripts.some(({ file }) => given.has(file)),
  );
}

/** Undefined if the file is in none of the formats. Throws if it cannot be read. */
export function identifyTranscript(file: string, formats: TranscriptFormat[]): Transcript | undefined {
  let rows = 0;
  for (const line of readLines(file)) {
    const row = quietly(() => parseRow(line));
    for (const format of row ? formats : []) {
      const header = format.identify(row);
      if (!header) continue;
      const { size, mtimeMs } = statSync(file);
      return { ...header, file: resolve(file), format, bytes: size, modifiedAt: mtimeMs };
    }
    rows += 1;
    if (rows >= ROWS_TO_IDENTIFY) break;
  }
  return undefined;
}

export function listFiles({ folder, patterns }: FileSearch): string[] {
  return glob.sync(patterns, { cwd: folder, absolute: true, dot: true, suppressErrors: true }).sort();
}

function identifyAll(search: FileSearch, format: TranscriptFormat, log: ReadingLog): Transcript[] {
  return listFiles(search).flatMap((file) => {
    try {
      return identifyTranscript(file, [format]) ?? [];
    } catch (error) {
      noteUnread(log, file, error);
      return [];
    }
  });
}

/** A subagent joins its parent's conversation; one whose parent is not here stands alone. */
function groupTranscripts(transcripts: Transcript[]): Conversation[] {
  const byId = new Map(transcripts.toReversed().map((transcript) => [transcript.id, transcript]));
  const conversations = new Map<Transcript, Conversation>();
  for (const transcript of transcripts) {
    const lineage = new Set([transcript]);
    for (const { parent } of lineage) {
      const parentTranscript = parent === undefined ? undefined : byId.get(parent);
      if (parentTranscript) lineage.add(parentTranscript);
    }
    const root = [...lineage].at(-1) ?? transcript;
    const conversation = conversations.get(root) ?? {
      agent: root.format.agent,
      session: root.parent ?? root.id,
      transcripts: [],
    };
    if (transcript === root) conversation.transcripts.unshift(transcript);
    else conversation.transcripts.push(transcript);
    conversations.set(root, conversation);
  }
  return [...conversations.values()].sort((one, other) => lastActive(one) - lastActive(other));
}

function lastActive({ transcripts }: Conversation): number {
  return transcripts.reduce((latest, { modifiedAt }) => Math.max(latest, modifiedAt), 0);
}
