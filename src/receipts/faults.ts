import { renameSync, statSync } from 'node:fs';
import { isRecord } from '../config/validate.js';
import { oneLine } from '../text/plain.js';
import { tryParse } from '../text/quietly.js';
import { redactSecrets } from '../text/secrets.js';
import { appendLine, readLastLines } from './files.js';
import { layout } from './layout.js';

const MAX_LOG_BYTES = 256 * 1024;

export interface Fault {
  at: number;
  /** The hook or the step that failed. */
  where: string;
  message: string;
}

/** Notes a fault for `doctor`. Never throws. */
export function logFault(home: string, where: string, error: unknown): void {
  const message = redactSecrets(oneLine(error instanceof Error ? error.message : String(error), 500));
  const file = layout.faults(home);
  try {
    appendLine(file, JSON.stringify({ at: Date.now(), where, message } satisfies Fault));
    if (statSync(file).size > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
  } catch {
    // With an unwritable home there is nowhere left to report to.
  }
}

/** Runs a step that the rest can do without. */
export function attempt<Result>(home: string, where: string, action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    logFault(home, where, error);
    return undefined;
  }
}

export function attemptAsync<Result>(
  home: string,
  where: string,
  action: () => Promise<Result>,
): Promise<Result | undefined> {
  return Promise.resolve()
    .then(action)
    .catch((error: unknown) => void logFault(home, where, error));
}

/** Oldest first. */
export function readFaults(home: string): Fault[] {
  const file = layout.faults(home);
  return [...readLastLines(`${file}.old`), ...readLastLines(file)].map(tryParse).filter(isFault);
}

function isFault(value: unknown): value is Fault {
  return isRecord(value) && typeof value.at === 'number' && typeof value.message === 'string';
}
