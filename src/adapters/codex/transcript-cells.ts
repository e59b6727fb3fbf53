/** A JavaScript cell is read, never run: only what its text spells out is known. */

export type Action =
  | { kind: 'shell'; command: string; workdir?: string }
  | { kind: 'poll'; session: string }
  | { kind: 'patch'; patch: string };

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`/;
const COMMENT = /\/\/[^\n]*/;
const WORD_OR_SIGN = /[\w$]+|\S/;
const TOKEN = new RegExp([STRING, COMMENT, WORD_OR_SIGN].map(({ source }) => source).join('|'), 'gs');
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

export const PATCH_START = '*** Begin Patch';

/** The commands, polls and patches that a cell holds, in the order written. */
export function actionsInCell(code: string): Action[] {
  const tokens = code.match(TOKEN) ?? [];
  const constants = new Map<string, string>();
  const actions: Action[] = [];
  const commands: { action: Action & { kind: 'shell' }; object: number }[] = [];
  const workdirs = new Map<number, string>();
  const openObjects: number[] = [];
  const valueAt = (index: number) => literalOf(tokens[index]) ?? constants.get(tokens[index] ?? '');

  for (const [index, token] of tokens.entries()) {
    if (token === '{') openObjects.push(index);
    if (token === '}') openObjects.pop();
    if (token.startsWith(PATCH_START, 1)) actions.push({ kind: 'patch', patch: literalOf(token) ?? '' });
    const next = tokens[index + 1];
    const assigned = next === '=' ? valueAt(index + 2) : undefined;
    if (assigned !== undefined) constants.set(token, assigned);

    const isShorthand = (next === ',' || next === '}') && constants.has(token);
    const value = isShorthand ? constants.get(token) : next === ':' ? valueAt(index + 2) : undefined;
    if (value === undefined) continue;
    const key = literalOf(token) ?? token;
    const object = openObjects.at(-1) ?? -1;
    if (key === 'workdir') workdirs.set(object, value);
    if (key === 'session_id') actions.push({ kind: 'poll', session: value });
    if (key === 'cmd' || key === 'command') {
      const action = { kind: 'shell' as const, command: value };
      actions.push(action);
      commands.push({ action, object });
    }
  }
  for (const { action, object } of commands) action.workdir = workdirs.get(object) ?? [...workdirs.values()].at(-1);
  return actions;
}

function literalOf(token = ''): string | undefined {
  if (/^\d/.test(token)) return token;
  if (token.length < 2 || !/^["'`]/.test(token)) return undefined;
  return token.slice(1, -1).replace(/\\(.)/gs, (_escape, character: string) => ESCAPES[character] ?? character);
}
