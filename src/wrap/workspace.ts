import { spawnSync } from 'node:child_process';
import { constants, mkdirSync, openSync, rmSync } from 'node:fs';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../receipts/files.js';
import { isOwnFolder, SPOOLED } from '../receipts/spool.js';
import { systemEnvironment } from './system.js';

/** A run's own folder in a spool. */
export interface Workspace {
  spool: string;
  folder: string;
  /** FIFOs for the runner's output. */
  stdout: string;
  stderr: string;
  log: number;
}

/** In the first spool that works, if any does. */
export function openWorkspace(spools: string[], id: string): Workspace | undefined {
  for (const spool of spools) {
    try {
      return openIn(spool, `${spool}/${id}`);
    } catch {
      // Read-only in this sandbox, or full.
    }
  }
  return undefined;
}

function openIn(spool: string, folder: string): Workspace {
  mkdirSync(spool, { recursive: true, mode: PRIVATE_FOLDER });
  if (!isOwnFolder(spool)) throw new Error(`${spool} is not this user's own`);
  mkdirSync(folder, { mode: PRIVATE_FOLDER });
  try {
    const fifos = [SPOOLED.alive, 'stdout', 'stderr'];
    spawnSync('mkfifo', ['-m', '600', ...fifos], { cwd: folder, env: systemEnvironment(), stdio: 'ignore' });
    // Stays open until this process ends: that is the sign of life.
    openSync(`${folder}/${SPOOLED.alive}`, constants.O_RDONLY | constants.O_NONBLOCK);
    const log = openSync(`${folder}/${SPOOLED.log}`, 'wx', PRIVATE_FILE);
    return { spool, folder, stdout: `${folder}/stdout`, stderr: `${folder}/stderr`, log };
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
