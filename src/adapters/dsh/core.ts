import { Worker } from 'node:worker_threads';
import { TIMEOUTS } from '../../install/timeouts.js';
import { logFault } from '../../receipts/faults.js';
import type { Operations } from './operations.js';
import type { WorkerAnswer, WorkerRequest, WorkerSetup } from './types.js';

const WORKER_FILE = new URL('dsh-worker.cjs', import.meta.url);
const SLOW_OPERATIONS = new Set<keyof Operations>(['armCall', 'collectCall', 'judgeTurn', 'listRecords']);

/** The synchronous core, on a thread of its own so that a fingerprint never stalls DSH. Requests run in order. */
export class Core {
  private worker?: Worker;
  private lastId = 0;
  private isClosed = false;
  private readonly waiting = new Map<number, (value: unknown) => void>();

  constructor(
    private readonly setup: WorkerSetup,
    private readonly file: URL | string = WORKER_FILE,
  ) {}

  /** Never rejects. After a fault, which is logged, the answer is undefined. */
  run<Name extends keyof Operations>(
    operation: Name,
    ...args: Parameters<Operations[Name]>
  ): Promise<Awaited<ReturnType<Operations[Name]>> | undefined> {
    if (this.isClosed) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const id = ++this.lastId;
      const seconds = SLOW_OPERATIONS.has(operation) ? TIMEOUTS.slowWork : TIMEOUTS.bookkeeping;
      const timer = setTimeout(() => this.giveUp(id, `${operation} took over ${seconds} seconds`), seconds * 1000);
      this.waiting.set(id, (value) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(value as Awaited<ReturnType<Operations[Name]>> | undefined);
      });
      try {
        this.worker ??= this.start();
        this.worker.postMessage({ id, operation, args } satisfies WorkerRequest);
      } catch (error) {
        this.giveUp(id, error);
      }
    });
  }

  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private start(): Worker {
    const worker = new Worker(this.file, { workerData: this.setup, execArgv: [] });
    const onDeath = (cause: unknown): void => {
      if (this.worker !== worker) return;
      logFault(this.setup.home, 'dsh worker', cause);
      this.stop();
    };
    worker.on('message', ({ id, value }: WorkerAnswer) => this.waiting.get(id)?.(value));
    worker.on('error', onDeath).on('exit', (code) => onDeath(`it exited with code ${code}`));
    // Only the timer of an open request keeps DSH from exiting.
    worker.unref();
    return worker;
  }

  /** The oldest request is the one being worked on, so only its lateness means that the worker is stuck. */
  private giveUp(id: number, cause: unknown): void {
    logFault(this.setup.home, 'dsh worker', cause);
    const [oldest] = this.waiting.keys();
    if (id === oldest) this.stop();
    else this.waiting.get(id)?.(undefined);
  }

  /** The next request starts a new worker. */
  private stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const answer of this.waiting.values()) answer(undefined);
  }
}
