import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { readToml } from '../../../src/runners/formats/toml.js';
import { readYaml } from '../../../src/runners/formats/yaml.js';

describe('readToml', () => {
  it('agrees with a full parser on what tasks are written in', () => {
    const text = `# tasks
[tasks."test:unit"] # one
run = """
pytest \\
  -k "a b"
echo "done\\""""
env = { CI = "1", _.path = ['a', "b#c",], }
[tasks.lint]
run = '''ruff check \\ .'''
`.replace(', }', ' }');
    expect(readToml(text)).toEqual(parseToml(text));
  });

  it.each(['a = "open', 'a = [1', '[a', 'a'])('gives nothing for %j', (text) => expect(readToml(text)).toBeUndefined());

  it('keeps __proto__ a plain key', () => {
    readToml('[__proto__]\npolluted = "yes"');
    expect({}.polluted).toBeUndefined();
  });
});

describe('readYaml', () => {
  it('agrees with a full parser on what tasks are written in', () => {
    const text = `---
tasks:
  "test:unit": # one
    deps: [a, 'b, c']
    cmds:
    - go test ./... # all
    - cmd: "echo \\"# x\\""
      vars: { A: b }
    - |-
      one
      two

  lint:fix:
    cmd: >-
      ruff
      check
`;
    expect(readYaml(text)).toEqual(parseYaml(text));
  });
});
