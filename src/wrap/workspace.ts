import { spawnSync } from 'node:child_process';
import { constants, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { listFolder, PRIVATE_FILE, PRIVATE_FOLDER, removeOnce } from '../receipts/files.js';
import { isOwnFolder, SPOOLED } from '../receipts/spool.js';
import { succeeds } from '../text/quietly.js';
import { systemEnvironment } from './system.js';

const FIFOS = [SPOOLED.alive, 'stdout', 'stderr'];
/** A folder with nothing in it but the FIFOs. Node cannot make those, and starting `mkfifo` is slow. */
const SPARE = 'spare';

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

/** Once its run is in the store. */
export function closeWorkspace({ spool, folder }: Workspace, { isReusable }: { isReusable: boolean }): void {
  for (const name of [SPOOLED.run, SPOOLED.log]) removeOnce(`${folder}/${name}`);
  const isBare = listFolder(folder).length === FIFOS.length;
  if (!isReusable || !isBare || !move(folder, `${spool}/${SPARE}`)) rmSync(folder, { recursive: true, force: true });
}

function openIn(spool: string, folder: string): Workspace {
  mkdirSync(spool, { recursive: true, mode: PRIVATE_FOLDER });
  if (!isOwnFolder(spool)) throw new Error(`${spool} is not this user's own`);
  const isReused = move(`${spool}/${SPARE}`, folder);
  if (!isReused) mkdirSync(folder, { mode: PRIVATE_FOLDER });
  try {
    if (!isReused)
      spawnSync('mkfifo', ['-m', '600', ...FIFOS], { cwd: folder, env: systemEnvironment(), stdio: 'ignore' });
    // Stays open until this process ends: that is the sign of life.
    openSync(`${folder}/${SPOOLED.alive}`, constants.O_RDONLY | constants.O_NONBLOCK);
    const log = openSync(`${folder}/${SPOOLED.log}`, 'wx', PRIVATE_FILE);
    return { spool, folder, stdout: `${folder}/stdout`, stderr: `${folder}/stderr`, log };
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** False if `from` is gone or `to` is taken. */
function move(from: string, to: string): boolean {
  return succeeds(() => renameSync(from, to));
}
