import type { Stats } from 'node:fs';

/** Equal to no stamp that is taken later. */
export const UNSETTLED = 'unsettled';

const KERNEL_TICK_MS = 20;
/** Some file systems keep whole seconds, FAT even ones, and git usually compares no finer. */
export const COARSE_TICK_MS = 2000 + KERNEL_TICK_MS;

/** Changes whenever the file does. A program can restore a size and an mtime, but not a ctime. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ctimeMs}:${stats.mtimeMs}:${stats.size}:${stats.ino}:${stats.mode}` : 'missing';
}

export function stampToRemember(stats: Stats | undefined, scanStart: number): string {
  return isSettled(stats, scanStart) ? stampOf(stats) : UNSETTLED;
}

/**
 * Whether the file's last change is safely older than a scan. A second write within one tick of the clock
 * leaves the same stamp, so the stamp of a younger file proves nothing: https://git-scm.com/docs/racy-git
 */
function isSettled(stats: Stats | undefined, scanStart: number): boolean {
  if (!stats) return true;
  const tick = stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : KERNEL_TICK_MS;
  return stats.ctimeMs < scanStart - tick;
}
