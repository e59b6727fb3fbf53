// Where a shell starts a program otherwise than Node does.

import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { quietly } from '../text/quietly.js';
import type { Invocation } from './launch.js';

/** As much as bash reads to tell a script from a binary. */
const SAMPLE_BYTES = 80;

export function findProgram(program: string, { PATH = '' }: NodeJS.ProcessEnv): string {
  const candidates = program.includes('/') ? [] : PATH.split(':').map((folder) => `${folder || '.'}/${program}`);
  return candidates.find(isExecutable) ?? program;
}

/** Text with no `#!` line. Node would hand it to `sh`, where bash runs it itself. */
export function isBareScript(file: string): boolean {
  try {
    const descriptor = openSync(file, 'r');
    const buffer = Buffer.alloc(SAMPLE_BYTES);
    const start = buffer.toString('latin1', 0, readSync(descriptor, buffer));
    closeSync(descriptor);
    return !start.startsWith('#!') && !start.includes('\0');
  } catch {
    return false;
  }
}

export function throughShell(invocation: Invocation, shell: string): Invocation {
  return { ...invocation, argv: [shell, '-c', '"$@"', basename(shell), ...invocation.argv] };
}

function isExecutable(path: string): boolean {
  const stats = quietly(() => statSync(path, { throwIfNoEntry: false }));
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
}
