import { posix } from 'node:path';

const NOT_NORMAL = /[\\:]|\/[./]|\/$/;

/** A transcript may come from another system, so every path in replay is written the POSIX way: `C:\a` as `/c/a`. */
export function resolvePath(...paths: string[]): string {
  const [only = '', ...others] = paths.filter((path) => path !== '' && path !== '.');
  const isResolved = others.length === 0 && only.startsWith('/') && !NOT_NORMAL.test(only);
  return isResolved ? only : posix.resolve('/', ...paths.map(toPosix));
}

function toPosix(path: string): string {
  return path.replaceAll('\\', '/').replace(/^\/?([a-z]):\//i, (_match, drive: string) => `/${drive.toLowerCase()}/`);
}
