/** Works out every change before the first is made, so that one bad file leaves all of them as they were. */
import { missingFolders, readSavedText } from './files.js';
import { isSameOwner, type Ledger, type LedgerEntry, type Owner, otherOwners } from './ledger.js';
import { type FileChange, type FileEdit, UnusableFileError } from './types.js';

export interface OwnedEdit {
  owner: Owner;
  edit: FileEdit;
}

export interface Plan {
  /** In order, one for each file, changed or not. */
  changes: (FileChange & { owner: Owner })[];
  /** The ledger once they are made. */
  ledger: Ledger;
  /** Folders of our making, to be removed if the changes leave them empty. */
  spareFolders: string[];
}

export function planInstall(edits: OwnedEdit[], ledger: Ledger): Plan {
  const plan: Plan = { changes: [], ledger: { ...ledger }, spareFolders: [] };
  for (const { owner, edit } of edits) {
    const { file, purpose } = edit;
    namingFile(file, () => {
      const before = readSavedText(file);
      const after = edit.add(before);
      const entry = plan.ledger[file] ?? { owners: [], createdFolders: missingFolders(file) };
      const isOwned = entry.owners.some((other) => isSameOwner(other, owner));
      const owners = isOwned ? entry.owners : [...entry.owners, owner];
      plan.ledger[file] = { ...entry, owners, original: originalToKeep(edit, before, entry) };
      if (!plan.changes.some((change) => change.file === file))
        plan.changes.push({ owner, file, purpose, before, after });
    });
  }
  return plan;
}

export function planUninstall(edits: OwnedEdit[], ledger: Ledger): Plan {
  const plan: Plan = { changes: [], ledger: { ...ledger }, spareFolders: [] };
  for (const { owner, edit } of edits) {
    const { file, purpose } = edit;
    const entry = plan.ledger[file];
    const owners = otherOwners(entry, owner);
    if (entry && owners.length > 0) {
      plan.ledger[file] = { ...entry, owners };
    } else if (!plan.changes.some((change) => change.file === file)) {
      namingFile(file, () => {
        const before = readSavedText(file);
        const after = before === undefined ? undefined : withoutOurs(edit, before, entry?.original);
        plan.changes.push({ owner, file, purpose, before, after });
      });
      plan.spareFolders.push(...(entry?.createdFolders ?? []));
      delete plan.ledger[file];
    }
  }
  return plan;
}

export function namingFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UnusableFileError(file, error);
  }
}

function originalToKeep(edit: FileEdit, before: string | undefined, entry: LedgerEntry): string | undefined {
  if (before === undefined) return undefined;
  const holdsOurs = edit.remove(before) !== before;
  if (holdsOurs) return entry.original;
  return edit.remove(edit.add(before)) === before ? undefined : before;
}

/** The original, unless someone has changed their own part of the file since. */
function withoutOurs(edit: FileEdit, text: string, original: string | undefined): string | undefined {
  const rest = edit.remove(text);
  const isUntouched = original !== undefined && rest !== text && edit.remove(edit.add(original)) === rest;
  return isUntouched ? original : rest;
}
