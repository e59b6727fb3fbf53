export { pruneCache } from './cache.js';
export { diffSnapshots } from './diff.js';
export { findWorkTree, gitDirectory, hooksDirectory } from './git-layout.js';
export { readVersion } from './objects.js';
export { isSnapshot, takeSnapshot, warmCache } from './snapshot.js';
export type { Change, Snapshot, Span, TreeFolders } from './types.js';
export { filesWrittenDuring } from './written.js';
