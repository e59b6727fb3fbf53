import { resolvePath } from './paths.js';
import { objectionTo } from './read-only/judge.js';
import { fileArguments } from './reads.js';
import type { Call, PathUse } from './types.js';
import { withWildcards } from './unknown.js';
import { writtenBy } from './writes.js';

/** The paths that the calls read, write or mention. */
export function pathsOf(calls: Call[], home: string): PathUse[] {
  const uses = calls.flatMap((call): PathUse[] => {
    const onlyReads = objectionTo({ ...call, outputFiles: [] }) === undefined;
    // Code for an interpreter holds its paths in quotes.
    const quoted = onlyReads ? [] : [...call.args, call.input ?? ''].flatMap((code) => quotedPaths(code, home));
    const named = [...fileArguments(call), ...quoted].map((path) => resolvePath(call.directory, path));
    const written = writtenBy(call).map((path): PathUse => ({ path, access: 'write' }));
    return [...written, ...named.map((path): PathUse => ({ path, access: onlyReads ? 'read' : 'mention' }))];
  });
  const distinct = new Map(
    uses.map(({ path, access }) => [`${access} ${path}`, { path: withWildcards(path), access }]),
  );
  return [...distinct.values()];
}

function quotedPaths(code: string, home: string): string[] {
  const pieces = code.split(/["']/);
  const paths = pieces.length > 1 ? pieces.filter((piece) => /^\S+$/.test(piece) && piece.includes('/')) : [];
  return paths.map((path) => path.replace(/^~(?=\/)/, () => home));
}
