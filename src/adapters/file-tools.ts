import type { Operation } from '../approval/types.js';
import { textAt } from './protocol.js';

/** What a tool does, given its input. */
export type ToolReader = (input: unknown) => Operation;

export function readsFile(key: string): ToolReader {
  return (input) => ({ kind: 'read', paths: pathsAt(input, key) });
}

export function editsFile(key: string): ToolReader {
  return (input) => ({ kind: 'edit', paths: pathsAt(input, key) });
}

/** A search below `path`, which the glob at `globKey` may point at other files, or elsewhere. */
export function searchesFiles(globKey: string): ToolReader {
  return (input) => {
    const folder = textAt(input, 'path') || '.';
    const globs = pathsAt(input, globKey).flatMap(alternatives);
    const picked = globs.map((glob) => (/^[/~]/.test(glob) ? glob : `${folder}/${glob}`));
    return { kind: 'read', paths: [folder, ...picked], recursive: true };
  };
}

export function operationOf(tools: Record<string, ToolReader>, tool: string, input: unknown): Operation {
  return (Object.hasOwn(tools, tool) && tools[tool]?.(input)) || { kind: 'other', input };
}

function pathsAt(input: unknown, key: string): string[] {
  const path = textAt(input, key);
  return path ? [path] : [];
}

/** `*.{pem,key}` as `*.pem` and `*.key`. */
function alternatives(glob: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').map((choice) => `${before}${choice}${after}`);
}
