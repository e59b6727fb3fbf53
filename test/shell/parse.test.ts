import { expect, test } from 'vitest';
import { parseCommandLine } from '../../src/shell/parse.js';

const find = (line, name = 'x') => parseCommandLine(line).commands.find(({ words }) => words[0]?.value === name);

test.each([
  ['x', true],
  ['a && x && b', true],
  ['a; x', true],
  ['(cd a && x)', true],
  ['time x', true],
  ['a | x', true],
  ['set -o pipefail; x | tail', true],
  ['set -euo pipefail\nx | tail\necho done', true],
  ['x || exit 1; echo done', true],
  ['x || { echo no; exit 1; }', true],
  ['for i in 1 2; do x || exit; done', true],
  ['a || b && x', true],
  ['x | tail', false],
  ['x; echo done', false],
  ['x || true', false],
  ['x || exit 0', false],
  ['a || x', false],
  ['! x', false],
  ['x &', false],
  ['echo $(x)', false],
  ['if x; then a; fi', false],
  ['for i in 1 2; do x; done', false],
  ['set -e; x && a; b', false],
  ['set -e; set +e; x; b', false],
  ['(x || exit 1); b', false],
])('a zero from `%s` proves that x passed: %s', (line, decisive) => {
  expect(find(line).decisive).toBe(decisive);
});

test.each([
  ['cd a && cd b/../c; x', 'a/c'],
  ['(cd a); x', '.'],
  ['cd a; cd -; x', '.'],
  ['cd "$DIR" && x', undefined],
  ['cd $D; cd /srv && x', '/srv'],
])('`%s` runs x in %s', (line, directory) => {
  expect(find(line).directory).toBe(directory);
});

test.each([
  'echo "$(x)"',
  'a=`x`',
  'a=(1 $(x))',
  'diff <(x) b',
  'echo ${a:-$(x)}',
  'echo $((1 + $(x)))',
  '(( $(x) ))',
  '[[ -n $(x) ]]',
  'cat <<E\n$(x)\nE',
  'echo > "$(x)"',
  'export a=$(x)',
  'case $(x) in a) ;; esac',
])('finds the substitution in `%s`', (line) => {
  expect(find(line).source).toBe('x');
});

test('quoted text and heredocs are data', () => {
  expect(find("echo '$(x)'; cat <<'E'\n$(x)\nE")).toBeUndefined();
  expect(find("x <<'E'\nhello\nE").redirects[0].input).toBe('hello\n');
});

test('words say what the shell has left to expand', () => {
  const words = find(`x 'a b' "$c" *.js`).words.map(({ value, literal, pattern }) => [value, literal, pattern]);
  expect(words.slice(1)).toEqual([
    ['a b', true, false],
    ['$c', false, false],
    ['*.js', true, true],
  ]);
});

test.each(['x "', `${'( '.repeat(5000)}x${' )'.repeat(5000)}`, `${'$('.repeat(5000)}x${')'.repeat(5000)}`])(
  'broken or bottomless input %# is marked, not thrown',
  (line) => {
    expect(parseCommandLine(line).broken).toBe(true);
  },
);
