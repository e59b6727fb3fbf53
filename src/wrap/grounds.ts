import { existsSync } from 'node:fs';
import type { Files } from '../runners/files.js';
import { stat } from '../tree/disk.js';
import { stampOf, stampToRemember } from '../tree/stamp.js';

/** What the reading of a command rests on: each path that was consulted, with its stamp, or only whether it was there. */
export type Grounds = Record<string, string | boolean>;

/** The same files, which note in `grounds` what they are asked. */
export function notingGrounds(files: Files): { files: Files; grounds: Grounds } {
  const grounds: Grounds = {};
  const startedAt = Date.now();
  const noting =
    <Answer>(ask: (path: string) => Answer) =>
    (path: string): Answer => {
      const answer = ask(path);
      grounds[path] = stampToRemember(stat(path), startedAt);
      return answer;
    };
  const exists = (path: string): boolean => {
    const answer = files.exists(path);
    grounds[path] ??= answer;
    return answer;
  };
  const { read, list, isExecutable } = files;
  return { files: { read: noting(read), list: noting(list), isExecutable: noting(isExecutable), exists }, grounds };
}

export function stillHold(grounds: Grounds): boolean {
  return Object.entries(grounds).every(
    ([path, then]) => then === (typeof then === 'boolean' ? existsSync(path) : stampOf(stat(path))),
  );
}
