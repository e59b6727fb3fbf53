import { resolvePath } from './paths.js';
import { objectionTo } from './read-only/judge.js';
import { fileArguments } from './reads.js';
import type { Call, PathUse } from './types.js';
import { withWildcards } from './unknown.js';
import { writtenBy } from './writes.js';

const PATCH_HEADER = /^(?:(?:\+\+\+|---) (?:[ab]\/)?|\*\*\* (?:\w+ File|Move to): )(\S+)/gm;

/** The paths that the calls read, write or mention. */
export function pathsOf(calls: Call[], home: string): PathUse[] {
  const uses = calls.flatMap((call): PathUse[] => {
    const onlyReads = objectionTo({ ...call, outputFiles: [] }) === undefined;
    const quoted = onlyReads ? [] : [...call.args, call.input ?? ''].flatMap((code) => pathsInText(code, home));
    const named = [...fileArguments(call), ...quoted].map((path) => resolvePath(call.directory, path));
    const written = writtenBy(call).map((path): PathUse => ({ path, access: 'write' }));
    return [...written, ...named.map((path): PathUse => ({ path, access: onlyReads ? 'read' : 'mention' }))];
  });
  const distinct = new Map(
    uses.map(({ path, access }) => [`${access} ${path}`, { path: withWildcards(path), access }]),
  );
  return [...distinct.values()];
}

/** Code for an interpreter holds its paths in quotes, and a patch in its headers. */
function pathsInText(text: string, home: string): string[] {
  const quoted = text
    .split(/["']/)
    .slice(1, -1)
    .filter((piece) => /^\S+$/.test(piece) && /\/|^\.\w/.test(piece));
  const patched = Array.from(text.matchAll(PATCH_HEADER), ([, path = '']) => path);
  return [...quoted, ...patched].map((path) => path.replace(/^~(?=\/)/, () => home));
}
