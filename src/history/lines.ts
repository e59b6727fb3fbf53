import { closeSync, openSync, readSync } from 'node:fs';
import { LIMITS } from '../config/limits.js';
import { decompressFrames, isZstd } from './zstd.js';

const CHUNK_BYTES = 128 * 1024;
const NEWLINE = 0x0a;

/**
 * The lines of a plain or zstd file, not decoded. Each is valid only until the next is asked for.
 * Of a line past the limit only the start is given.
 */
export function* readLines(file: string, onRead: (bytes: number) => void = () => {}): Generator<Buffer> {
  let pieces: Buffer[] = [];
  let held = 0;
  for (const chunk of readContent(file, onRead)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const piece = chunk.subarray(start, end);
      start = end + 1;
      if (held === 0) {
        yield piece;
        continue;
      }
      yield held > LIMITS.payloadBytes ? (pieces[0] ?? piece) : Buffer.concat([...pieces, piece]);
      pieces = [];
      held = 0;
    }
    held += chunk.length - start;
    if (start < chunk.length && held <= LIMITS.payloadBytes) pieces.push(Buffer.from(chunk.subarray(start)));
  }
  if (held > 0) yield Buffer.concat(pieces);
}

function* readContent(file: string, onRead: (bytes: number) => void): Generator<Buffer> {
  const chunks = readChunks(file, onRead);
  try {
    const first = chunks.next();
    if (first.done) return;
    const all = (function* () {
      yield first.value;
      yield* chunks;
    })();
    yield* isZstd(first.value) ? decompressFrames(all) : all;
  } finally {
    chunks.return(undefined);
  }
}

function* readChunks(file: string, onRead: (bytes: number) => void): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      onRead(size);
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}
