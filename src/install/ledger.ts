import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../config/validate.js';
import { readSavedText, replaceFile } from './files.js';

/** One `install` for one agent. */
export interface Owner {
  agent: string;
  project?: string;
}

/** What a file's text cannot tell an uninstall. */
export interface LedgerEntry {
  /** Our part of the file stays until the last of them is uninstalled. */
  owners: Owner[];
  /** Kept only where taking our part out would not give it back: for `{}`, say, which looks like a file of our making. */
  original?: string;
  createdFolders: string[];
}

/** By file. */
export type Ledger = Record<string, LedgerEntry>;

/** A lost or damaged ledger is an empty one: our entries can still be recognised and taken out. */
export function readLedger(home: string): Ledger {
  try {
    const entries = Object.entries(JSON.parse(readSavedText(ledgerFile(home)) ?? '{}'));
    const valid = entries.filter((pair): pair is [string, LedgerEntry] => isEntry(pair[1]) && existsSync(pair[0]));
    return Object.fromEntries(valid);
  } catch {
    return {};
  }
}

export function writeLedger(home: string, ledger: Ledger): void {
  const file = ledgerFile(home);
  const text = `${JSON.stringify(ledger, null, 2)}\n`;
  if (Object.keys(ledger).length === 0) rmSync(file, { force: true });
  else if (JSON.stringify(ledger) !== JSON.stringify(readLedger(home))) replaceFile(file, text, 0o600);
}

/** Without `owner`, and without those whose repository is gone. */
export function otherOwners(entry: LedgerEntry | undefined, owner: Owner): Owner[] {
  return (entry?.owners ?? []).filter(
    (other) => !isSameOwner(other, owner) && (!other.project || existsSync(other.project)),
  );
}

export function isSameOwner(left: Owner, right: Owner): boolean {
  return left.agent === right.agent && left.project === right.project;
}

function isEntry(value: unknown): value is LedgerEntry {
  return isRecord(value) && Array.isArray(value.owners) && Array.isArray(value.createdFolders);
}

function ledgerFile(home: string): string {
  return join(home, 'installed.json');
}
