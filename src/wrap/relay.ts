import { spawn } from 'node:child_process';
import { closeSync, constants, openSync, readSync, writeSync } from 'node:fs';
import { type OnReadOpts, Socket, type SocketConstructorOpts } from 'node:net';
import { systemEnvironment } from './system.js';

const CHUNK_BYTES = 64 * 1024;
/** The most that a pipe can hold, and so all that an ended runner can have left in one. */
const LARGEST_PIPE = 1024 * 1024;

/** Carries one of the runner's streams to where it would have gone. */
export interface Relay {
  /** The descriptor for the runner to write to. */
  input: number;
  /** Call once the runner has ended. False if something that it left behind still uses the FIFO. */
  finish(): boolean;
}

/** A FIFO, because Node's own pipes are sockets: /dev/stderr cannot be opened on one, and sandboxes drop their data. */
export function openRelay(fifo: string, destination: number, onData: (chunk: Buffer) => void): Relay {
  const source = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
  const input = openSync(fifo, constants.O_WRONLY);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let hasReader = true;

  const deliver = (length: number): true => {
    const chunk = buffer.subarray(0, length);
    // When the reader goes away (`| head`) the runner still finishes, so that its result is known.
    hasReader &&= writeAll(destination, chunk);
    onData(chunk);
    return true;
  };
  const options: SocketConstructorOpts & { onread: OnReadOpts } = {
    fd: source,
    writable: false,
    onread: { buffer, callback: deliver },
  };
  const socket = new Socket(options).on('error', () => {});

  const finish = (): boolean => {
    // Destroying it would make Node open its own stderr, and so make a pipe that others share non-blocking.
    socket.pause();
    closeSync(input);
    const isDrained = drain(source, buffer, deliver);
    if (!isDrained) handOver(source, hasReader ? destination : 'ignore');
    return isDrained;
  };
  return { input, finish };
}

/** Delivers what is waiting. False if a writer is left. */
function drain(source: number, buffer: Buffer, deliver: (length: number) => void): boolean {
  try {
    for (let total = 0; total <= LARGEST_PIPE; ) {
      const length = readSync(source, buffer);
      if (length === 0) return true;
      deliver(length);
      total += length;
    }
  } catch {
    // EAGAIN: empty, but still open.
  }
  return false;
}

/** The runner left a daemon behind. Its output keeps flowing, without holding up the command. */
function handOver(source: number, destination: number | 'ignore'): void {
  const options = { cwd: '/', env: systemEnvironment(), detached: true };
  spawn('cat', [], { ...options, stdio: [source, destination, 'ignore'] })
    .on('error', () => {})
    .unref();
}

/** Blocks, as the runner's own write would have. False once nothing more can be written. */
function writeAll(destination: number, chunk: Buffer): boolean {
  for (let offset = 0; offset < chunk.length; ) {
    try {
      offset += writeSync(destination, chunk, offset);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return false;
      // Another process that shares the pipe has made it non-blocking.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}
