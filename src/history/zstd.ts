import zlib from 'node:zlib';

// The layout of a frame is in RFC 8878, section 3.1.1.
const MAGIC = 0xfd2fb528;
const DICTIONARY_ID_BYTES = [0, 1, 2, 4];
const CONTENT_SIZE_BYTES = [0, 2, 4, 8];
const BLOCK_HEADER_BYTES = 3;
const RUN_LENGTH_BLOCK = 1;
const CHECKSUM_BYTES = 4;

type Decompress = (input: Buffer, options: { info: true }) => { buffer: Buffer; engine: { bytesWritten: number } };

export function isZstd(bytes: Buffer, offset = 0): boolean {
  return bytes.length >= offset + 4 && bytes.readUInt32LE(offset) === MAGIC;
}

/** The content of a file of many frames, a few frames at a time. Throws, after the last whole frame, if more follows. */
export function* decompressFrames(chunks: Iterable<Buffer>): Generator<Buffer> {
  const decompress = (zlib as { zstdDecompressSync?: Decompress }).zstdDecompressSync;
  if (!decompress) throw new Error('compressed with zstd, which needs Node 22.15 or later');
  let unread = Buffer.alloc(0);
  for (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk]);
    let whole = 0;
    for (let end = endOfFrame(unread, 0); end !== undefined; end = endOfFrame(unread, end)) whole = end;
    // Node 22 stops after one frame, and Node 24 reads them all.
    for (let offset = 0; offset < whole; ) {
      const { buffer, engine } = decompress(unread.subarray(offset, whole), { info: true });
      offset += engine.bytesWritten;
      yield buffer;
    }
    unread = unread.subarray(whole);
    if (unread.length >= 4 && !isZstd(unread)) break;
  }
  if (unread.length > 0) throw new Error('the compressed data is damaged or cut short');
}

/** Undefined unless a whole frame begins at `start`. */
function endOfFrame(bytes: Buffer, start: number): number | undefined {
  const descriptor = bytes[start + 4];
  if (descriptor === undefined || !isZstd(bytes, start)) return undefined;
  const isSingleSegment = (descriptor & 0x20) !== 0;
  const windowBytes = isSingleSegment ? 0 : 1;
  const sizeBytes = CONTENT_SIZE_BYTES[descriptor >> 6] || (isSingleSegment ? 1 : 0);
  let position = start + 5 + windowBytes + (DICTIONARY_ID_BYTES[descriptor & 3] ?? 0) + sizeBytes;
  for (let isLast = false; !isLast; ) {
    if (position + BLOCK_HEADER_BYTES > bytes.length) return undefined;
    const header = bytes.readUIntLE(position, BLOCK_HEADER_BYTES);
    isLast = (header & 1) === 1;
    position += BLOCK_HEADER_BYTES + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
  }
  const end = position + (descriptor & 4 ? CHECKSUM_BYTES : 0);
  return end <= bytes.length ? end : undefined;
}
