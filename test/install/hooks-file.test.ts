import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourcingCommand } from '../../src/install/hook-command.js';
import { hooksEdit, listHandlers } from '../../src/install/hooks-file.js';
import { parseJsonc } from '../../src/text/jsonc.js';

const HOOKS = [
  { event: 'PreToolUse', matcher: 'Bash', name: 'before-shell', timeout: 9 },
  { event: 'Stop', name: 'stop', timeout: 9 },
];
const editFor = (home, hooks = HOOKS) =>
  hooksEdit('settings.json', hooks, (hook) => sourcingCommand(home, 'agent', hook));
const edit = editFor('/home');
const foreign = (command) => ({ type: 'command', command });
const layout = (text) =>
  listHandlers(text).map((h) => `${h.event} ${h.groupIndex}.${h.index} ${h.name ?? h.fields.command}`);
const changed = (text, change) => {
  const settings = JSON.parse(text);
  change(settings.hooks);
  return JSON.stringify(settings, null, 2);
};

describe('adding and then removing gives back the same bytes', () => {
  const usual = { model: 'x', hooks: { Stop: [{ hooks: [foreign('say done')] }] }, env: { A: '1' } };
  test.each([
    ['two spaces', `${JSON.stringify(usual, null, 2)}\n`],
    ['tabs', JSON.stringify(usual, null, '\t')],
    ['one line', JSON.stringify(usual)],
    ['CRLF and a byte order mark', `\uFEFF${JSON.stringify(usual, null, 4).replaceAll('\n', '\r\n')}\r\n`],
    ['a comment after the last member', '{\n  "a": 1 // why\n}\n'],
    ['a comment on the last line', '// top\n{\n  "a": 1\n  // "b": 2\n}\n// bottom'],
    ['a comment that holds a comma', '{\n  "a": 1 /* , */\n}'],
    ['nothing but a comment inside', '{\n  // none yet\n}\n'],
    ['trailing commas', '{\n  "hooks": {\n    "Stop": [\n      { "hooks": [], },\n    ],\n  },\n}\n'],
    ['a comment in a list that starts on one line', '{"hooks":{"Stop":[{"hooks":[]} // mine\n]}}'],
    ['spaces inside the braces', '{ "a": [1,2],  "b" : 1.50 }'],
    ['a key given twice', '{"hooks": {"Stop": 1}, "hooks": {"Other": []}}'],
  ])('%s', (_, text) => {
    const added = edit.add(text);
    expect(
      listHandlers(added)
        .flatMap(({ name }) => name ?? [])
        .sort(),
    ).toEqual(['before-shell', 'stop']);
    expect(edit.add(added)).toBe(added);
    expect(edit.remove(added)).toBe(text);
  });

  test('for any settings in any indentation', () => {
    const group = fc.record({ hooks: fc.array(fc.string().map(foreign), { maxLength: 2 }) });
    const events = fc.dictionary(fc.constantFrom('Stop', 'PreToolUse', 'Other'), fc.array(group, { minLength: 1 }), {
      minKeys: 1,
    });
    const settings = fc.record(
      { before: fc.jsonValue(), hooks: events, after: fc.jsonValue() },
      { requiredKeys: ['before'] },
    );
    const property = fc.property(settings, fc.constantFrom('', '  ', '    ', '\t'), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const added = edit.add(text);
      expect(added).toBe(JSON.stringify(JSON.parse(added), null, indent));
      expect(edit.remove(added)).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('a file that held only our hooks is to be deleted, and one without them is left as it is', () => {
  expect(edit.remove(edit.add(undefined))).toBeUndefined();
  expect(edit.remove('{}')).toBe('{}');
});

test("new lines end as the file's own do", () => {
  expect(edit.add('{\r\n\t"a": 1\r\n}')).not.toMatch(/[^\r]\n|\n /);
});

test('an upgrade mends our entries where they stand and moves no others', () => {
  const before = changed(edit.add(JSON.stringify({ hooks: { Stop: [{ hooks: [foreign('first')] }] } })), (hooks) =>
    hooks.Stop.push({ hooks: [foreign('last')] }),
  );
  const after = editFor('/moved').add(before);
  expect(after).toBe(before.replaceAll('/home', '/moved'));
  expect(layout(after)).toEqual(['Stop 0.0 first', 'Stop 1.0 stop', 'Stop 2.0 last', 'PreToolUse 0.0 before-shell']);
});

test('an upgrade drops duplicates and hooks that are no longer used', () => {
  const old = editFor('/home', [...HOOKS, { event: 'Gone', name: 'gone', timeout: 1 }]).add(undefined);
  expect(layout(edit.add(changed(old, (hooks) => hooks.Stop.push(hooks.Stop[0]))))).toEqual(
    layout(edit.add(undefined)),
  );
});

describe('a foreign hook in our group', () => {
  const shared = changed(edit.add(undefined), (hooks) => hooks.PreToolUse[0].hooks.push(foreign('guard')));

  test('survives a reinstall and an uninstall', () => {
    expect(edit.add(shared)).toBe(shared);
    expect(JSON.parse(edit.remove(shared))).toEqual({
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [foreign('guard')] }] },
    });
  });

  test('keeps its matcher when ours changes', () => {
    const upgraded = editFor('/home', [{ ...HOOKS[0], matcher: 'Bash|PowerShell' }]).add(shared);
    expect(listHandlers(upgraded).map(({ matcher, name }) => [matcher, name])).toEqual([
      ['Bash', undefined],
      ['Bash|PowerShell', 'before-shell'],
    ]);
  });
});

test('comments and settings that were added around our entries stay', () => {
  const text = edit
    .add('{\n  "a": 1 // one\n}')
    .replace('"Stop": [', '"Stop": [ // mine')
    .replace(/\n}$/, ', "b": 2\n}');
  const rest = edit.remove(text);
  expect(parseJsonc(rest)).toEqual({ a: 1, hooks: { Stop: [] }, b: 2 });
  expect(rest).toMatch(/\/\/ one[\s\S]*\/\/ mine/);
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3'],
  ['[]', 'expected a JSON object'],
  ['{"hooks": []}', 'expected an object at hooks'],
  ['{"hooks": {"Stop": {}}}', 'expected a list at hooks.Stop'],
])('%j is refused', (text, cause) => {
  expect(() => edit.add(text)).toThrow(cause);
});
