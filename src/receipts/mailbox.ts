// The way out for a run that a sandbox lets write only to a private /tmp, which is gone when the command ends.
// It needs an agent whose hooks live as long as the conversation, to listen.

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { LIMITS } from '../config/limits.js';
import { isRecord } from '../config/validate.js';
import { tryParse } from '../text/quietly.js';
import { attempt, logFault } from './faults.js';
import { PRIVATE_FOLDER } from './files.js';
import { layout } from './layout.js';
import { asRun, saveOnce } from './spool.js';
import type { Run } from './store.js';

/** A socket's path is cut off at about this many bytes. */
const LONGEST_PATH = 103;
const PATIENCE = 10_000;

/** A socket in the store that takes finished runs and nothing else. It is trusted no more than a spool. */
export class Mailbox {
  private listening?: { server: Server; path: string };

  /** Listens, unless it does already. Undefined where no socket can be made. */
  open(home: string): string | undefined {
    if (this.listening && existsSync(this.listening.path)) return this.listening.path;
    this.close();
    const path = `${layout.scratch(home)}/${randomBytes(6).toString('base64url')}`;
    if (Buffer.byteLength(path) > LONGEST_PATH) return undefined;
    mkdirSync(layout.scratch(home), { recursive: true, mode: PRIVATE_FOLDER });
    const server = createServer({ allowHalfOpen: true }, (socket) => receive(home, socket));
    server.on('error', (error) => logFault(home, 'mailbox', error)).listen(path);
    this.listening = { server: server.unref(), path };
    return path;
  }

  close(): void {
    this.listening?.server.close();
    this.listening = undefined;
  }
}

/** Resolves once the run is filed, or cannot be. */
export function post(mailbox: string, run: Run, log: Buffer): Promise<void> {
  return new Promise((resolve) => {
    const socket = connect(mailbox).setTimeout(PATIENCE, () => socket.destroy());
    socket.on('error', () => {}).on('close', () => resolve());
    socket.resume().end(JSON.stringify({ ...run, log: log.toString('base64') }));
  });
}

function receive(home: string, socket: Socket): void {
  const chunks: Buffer[] = [];
  socket.on('data', (chunk) => (socket.bytesRead > LIMITS.spoolFileBytes ? socket.destroy() : chunks.push(chunk)));
  socket.on('error', () => {});
  socket.on('end', () => {
    attempt(home, 'mailbox', () => file(home, tryParse(Buffer.concat(chunks).toString())));
    socket.end();
  });
}

function file(home: string, letter: unknown): void {
  const run = asRun(letter);
  const log = isRecord(letter) ? letter.log : undefined;
  if (!run || run.receipt.state === 'running' || typeof log !== 'string')
    throw new Error('dropped what was no finished run');
  saveOnce(home, run, Buffer.from(log, 'base64'));
}
