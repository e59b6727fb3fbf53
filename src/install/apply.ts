import { rmSync } from 'node:fs';
import { followLinks, missingFolders, removeIfEmpty, replaceFile } from './files.js';
import { writeLedger } from './ledger.js';
import { namingFile, type Plan } from './plan.js';
import type { FileChange } from './types.js';

/** Makes all of the changes or, when a file cannot be written, none. */
export function applyPlan(home: string, { changes, ledger, spareFolders }: Plan): void {
  const made: FileChange[] = [];
  const newFolders = changes.flatMap(({ file }) => missingFolders(file));
  try {
    for (const change of changes.filter(({ before, after }) => before !== after)) {
      namingFile(change.file, () => setContent(change.file, change.after));
      made.push(change);
    }
    writeLedger(home, ledger);
  } catch (error) {
    for (const { file, before } of made.reverse()) setContent(file, before);
    removeEmptyFolders(newFolders);
    throw error;
  }
  removeEmptyFolders(spareFolders);
}

function removeEmptyFolders(folders: string[]): void {
  const innermostFirst = folders.toSorted((left, right) => right.length - left.length);
  for (const folder of innermostFirst) removeIfEmpty(folder);
}

function setContent(file: string, text: string | undefined): void {
  if (text === undefined) rmSync(followLinks(file));
  else replaceFile(file, text);
}
