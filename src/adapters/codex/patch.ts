import type { FileEdit } from '../../history/types.js';

const PATCHED_FILE = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;
const PATCH_ACTIONS: Record<string, FileEdit['action']> = { 'Add File': 'write', 'Delete File': 'delete' };

export function filesOfPatch(patch: string): FileEdit[] {
  return [...patch.matchAll(PATCHED_FILE)].map(([, verb = '', path = '']) => ({
    path: path.trim(),
    action: PATCH_ACTIONS[verb] ?? 'change',
  }));
}
