import { join } from 'node:path';
import { PROJECT_CONFIG, userConfigFile } from '../config/load.js';
import { appendAt, readObject, removeAt, replaceAt, withRootObject } from './json-text.js';
import type { FileEdit, Target } from './types.js';

/** A file that is ours from top to bottom. */
export function ownFile(file: string, purpose: string, content: string): FileEdit {
  return { file, purpose, add: () => content, remove: () => undefined };
}

export function advisoryEdit({ home, project }: Target): FileEdit {
  return {
    file: project ? join(project, PROJECT_CONFIG) : userConfigFile(home),
    purpose: 'the advisory policy',
    add(text) {
      if (text !== undefined && 'policy' in readObject(text)) return replaceAt(text, ['policy'], 'advisory');
      return appendAt(withRootObject(text), [], 'advisory', 'policy');
    },
    remove: (text) => (readObject(text).policy === 'advisory' ? removeAt(text, ['policy']) : text),
  };
}
