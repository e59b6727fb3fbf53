import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/config/defaults.js';
import { loadConfig } from '../../src/config/load.js';
import { makeSandbox } from '../support/sandbox.js';

function load(projectFile, userFile = '') {
  const box = makeSandbox({ git: false, files: { '.stalegreen.json': projectFile, 'deep/file': '' } });
  box.write(`${box.store}/config.json`, userFile);
  return loadConfig(box.store, `${box.project}/deep`);
}

test('empty files give the defaults', () => {
  expect(load('')).toEqual({ config: DEFAULT_CONFIG, problems: [] });
});

test("the repository's keys replace the user's, and lists add up", () => {
  const { config } = load(
    '{"policy":"block","ignoreCommands":["b"],"categories":{"lint":false},"prune":"1s"}',
    '{"policy":"advisory","ignoreCommands":["a"],"categories":{"build":false},"prune":"7d"}',
  );
  expect(config).toMatchObject({ policy: 'block', ignoreCommands: ['a', 'b'], prune: '7d' });
  expect(config.categories).toEqual({ lint: false, build: false });
});

test('a BOM, CRLF, tabs, comments and a trailing comma change nothing', () => {
  const { config, problems } = load('\uFEFF{\r\n\t// why\r\n\t"mode": "off",\r\n}\r\n');
  expect([config.mode, problems]).toEqual(['off', []]);
});

test.each([
  ['{"policy":"warn"}', '"policy" must be one of "block", "advisory", but is "warn"'],
  ['{"tailLines":-1}', '"tailLines" must be a whole number, 0 or more'],
  ['{"prune":"soon"}', '"prune" must be text like "30d"'],
  ['{"categories":{"lints":false}}', '"categories.lints" is not a known key; the keys are "test"'],
  ['{"extraRunners":[{"match":"(","category":"test"}]}', '"extraRunners[0].match" must be a regular expression'],
  ['{"extraRunners":[{"match":"a"}]}', '"extraRunners[0].category" must be one of "test"'],
  ['{"constructor":1}', '"constructor" is not a known key'],
  ['[]', 'the content must be an object'],
  ['{\n  "mode" "off"}', 'line 2, column 10: colon expected'],
])('%s is reported with its file, and the defaults hold', (text, message) => {
  const { config, problems } = load(text);
  expect(problems).toEqual([expect.stringContaining(`.stalegreen.json: ${message}`)]);
  expect(config).toEqual(DEFAULT_CONFIG);
});

test('a bad key does not cost the good ones', () => {
  expect(load('{"policy":"advisory","mode":1}').config.policy).toBe('advisory');
});
