import { writeSync } from 'node:fs';

const GAP_NOTE_BYTES = 64;

/** A run's output within a size limit: the head, which goes to disk as it comes, and the tail, kept in a ring. */
export class OutputLog {
  readonly #file: number;
  readonly #half: number;
  readonly #head: Buffer[] = [];
  #ring: Buffer | undefined;
  #total = 0;

  constructor(file: number, maxBytes: number) {
    this.#file = file;
    this.#half = Math.floor((maxBytes - GAP_NOTE_BYTES) / 2);
  }

  add(chunk: Buffer): void {
    const forHead = chunk.subarray(0, Math.max(0, this.#half - this.#total));
    if (forHead.length > 0) this.#head.push(this.#write(Buffer.from(forHead)));
    this.#total += chunk.length;
    const forRing = chunk.subarray(Math.max(forHead.length, chunk.length - this.#half));
    if (forRing.length === 0) return;
    this.#ring ??= Buffer.allocUnsafe(this.#half);
    const copied = forRing.copy(this.#ring, (this.#total - forRing.length) % this.#half);
    forRing.copy(this.#ring, 0, copied);
  }

  /** Completes the file, and returns all that it holds. */
  finish(): Buffer {
    if (!this.#ring) return Buffer.concat(this.#head);
    const lost = this.#total - 2 * this.#half;
    const seam = this.#total % this.#half;
    const newest = this.#ring.subarray(0, seam);
    const gap = Buffer.from(lost > 0 ? `\n[... ${lost} bytes left out ...]\n` : '');
    const tail = lost < 0 ? newest : Buffer.concat([gap, this.#ring.subarray(seam), newest]);
    return Buffer.concat([...this.#head, this.#write(tail)]);
  }

  #write(bytes: Buffer): Buffer {
    try {
      writeSync(this.#file, bytes);
    } catch {
      // A full disk costs the log, not the run.
    }
    return bytes;
  }
}
