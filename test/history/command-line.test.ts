import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effectsOf, onlyLooks } from '../../src/history/command-line.js';

test('a line that is passed over unparsed holds no check, commit or edit', () => {
  const pieces = ['rg', 'echo', 'git diff', 'git commit', 'npm test', 'rm a.js', 'tee b.js', '> c.js', '2>&1'];
  const signs = [' ', ' ', '; ', ' | ', ' && ', '\n', '"', "'", '\\', '`', '$(', ')', '<(', ' # '];
  const rest = fc.array(fc.constantFrom(...pieces, ...signs), { maxLength: 7 });
  let passedOver = 0;
  const property = fc.property(rest, (parts) => {
    const text = `cat ${parts.join('')}`;
    if (!onlyLooks(text)) return;
    passedOver += 1;
    expect(effectsOf(text, '/shop', { readFiles: false }).sequence, text).toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: 5000 });
  expect(passedOver).toBeGreaterThan(500);
});
