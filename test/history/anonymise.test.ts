import { expect, test } from 'vitest';
import { anonymise } from '../../src/history/anonymise.js';

const identity = {
  folders: [
    ['/srv/me', '~'],
    ['/srv/me/shop', '/project-1'],
  ],
  names: ['quux', 'test', ''],
};

test.each([
  ['/srv/me/shop/api', '/project-1/api'],
  ['/srv/me/shop-two', '~/shop-two'],
  ['cat /Users/other/a C:\\Users\\third\\b src/home/page.ts', 'cat ~/a ~\\b src/home/page.ts'],
  ['mail a.b@example.com about vitest@4.1.2', 'mail [email] about vitest@4.1.2'],
  ['Quux ran test_quux.py', '[name] ran test_[name].py'],
  ['TOKEN=abc123 npm test', 'TOKEN=*** npm test'],
])('%s becomes %s, at any depth', (text, expected) => {
  expect(anonymise({ list: [{ text }] }, identity)).toEqual({ list: [{ text: expected }] });
});
