// The entry point of dsh-worker.cjs: the other end of `Core`.
import { parentPort, workerData } from 'node:worker_threads';
import manifest from '../../../package.json' with { type: 'json' };
import { ensureRuntime } from '../../install/runtime.js';
import { attempt, attemptAsync } from '../../receipts/faults.js';
import { OPERATIONS } from './operations.js';
import type { WorkerAnswer, WorkerRequest, WorkerSetup } from './types.js';

const { home, needsRuntime } = workerData as WorkerSetup;

if (needsRuntime)
  attempt(home, 'dsh runtime', () => ensureRuntime(home, { folder: __dirname, version: manifest.version }));

parentPort?.on('message', async ({ id, operation, args }: WorkerRequest) => {
  const value = await attemptAsync(home, `dsh ${operation}`, async () =>
    Reflect.apply(Reflect.get(OPERATIONS, operation), null, args),
  );
  parentPort?.postMessage({ id, value } satisfies WorkerAnswer);
});
