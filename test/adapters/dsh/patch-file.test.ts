import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { pluginRowEdit } from '../../../src/adapters/dsh/patch-file.js';

const ROW = { id: 'ours', name: 'our-package' };
const edit = pluginRowEdit('cordis.patch.yml', ROW);
const patchesIn = (text) => parse(text.replace('\uFEFF', ''), { logLevel: 'silent' });

describe('the row goes last, and taking it out gives back the same bytes', () => {
  test.each([
    ['a block list', '# mine\n- id: a\n  config:\n    b: 1\n'],
    ['an indented list', '  - id: a\n'],
    ['comments at the end', '- id: a # why\n  # deeper\n\n# last\n'],
    ['CRLF and a byte order mark', '\uFEFF- id: a\r\n  disabled: true\r\n'],
    ['document markers', '---\n- id: a\n...\n'],
    ['a flow list', '[{ id: a }]\n'],
    ['JSON', '[\n  { "id": "a" }\n]\n'],
    ['an empty list under comments', '# none yet\n[]\n'],
    ['an empty list before a comment', '[] # none yet\n'],
    ['a block scalar', '- id: a\n  text: |\n    - one\n    two\n'],
    ['a JavaScript tag', '- id: a\n  disabled: !!js process.env.CI\n'],
  ])('%s', (_, text) => {
    const added = edit.add(text);
    expect(patchesIn(added)).toEqual([...patchesIn(text), { insert: [ROW] }]);
    expect(edit.add(added)).toBe(added);
    expect(edit.remove(added)).toBe(text);
  });
});

test.each([undefined, '', '[]', '--- []\n', '# c', '---\n', '- id: a'])('the row can be added to %j', (text) => {
  expect(patchesIn(edit.add(text)).at(-1)).toEqual({ insert: [ROW] });
});

test('a file that held only our row is to be deleted', () => {
  expect(edit.remove(edit.add(undefined))).toBeUndefined();
});

test('an empty list is left where only comments would be, since DSH would not start', () => {
  expect(edit.remove(`# added later\n${edit.add(undefined)}`)).toBe('# added later\n[]\n');
});

test.each([
  ['- insert: [{ id: ours, name: x }, { id: b }]\n', '- insert: [{ id: b }]\n'],
  ['- insert:\n    - id: ours\n      name: x\n    # theirs\n    - id: b\n', '- insert:\n    # theirs\n    - id: b\n'],
  ['- insert:\n  - id: ours\n    name: x\n# theirs\n- id: b\n', '# theirs\n- id: b\n'],
])('rows and comments that joined ours stay: %j', (text, rest) => {
  expect(edit.remove(text)).toBe(rest);
});

test.each([
  ['- id: a\n  b: [1\n', 'line 3, column 1'],
  ['# c\nid: a\n', 'line 2, column 1: expected a list of patches'],
])('%j is refused', (text, cause) => {
  expect(() => edit.add(text)).toThrow(cause);
});
