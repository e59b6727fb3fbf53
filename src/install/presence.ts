import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { readSavedText } from './files.js';
import { namingFile } from './plan.js';
import type { FileEdit, Installer, Target } from './types.js';

export function isAgentPresent(installer: Installer, env: NodeJS.ProcessEnv): boolean {
  return existsSync(installer.folder(env)) || findProgram(installer.id, env) !== undefined;
}

export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]).find(existsSync);
}

/** Whether the file that switches stalegreen on holds our part. Throws if it cannot be read. */
export function isInstalled(installer: Installer, target: Target): boolean {
  const edit = installer.edits(target).at(-1);
  return edit !== undefined && isApplied(edit);
}

export function describeObstacle({ name }: Installer, file: string, obstacle: string): string {
  return `${name} ignores all of ${file} while it holds ${obstacle}`;
}

export function isApplied(edit: FileEdit): boolean {
  return namingFile(edit.file, () => {
    const text = readSavedText(edit.file);
    return text !== undefined && edit.remove(text) !== text;
  });
}
