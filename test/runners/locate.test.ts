import { describe, expect, it } from 'vitest';
import { classify } from '../../src/runners/classify.js';
import { locateChecks } from '../../src/runners/locate.js';
import { parseCommandLine } from '../../src/shell/parse.js';
import { EXAMPLE_COMMANDS } from './examples.js';

const locate = (command, context = {}) => locateChecks(parseCommandLine(command), context);

describe('locateChecks', () => {
  it.each([
    ['timeout 60 npm test | tail', { nested: false, decisive: false, certain: true }],
    ["sh -c 'npm test'", { nested: false, decisive: true }],
    ["bash -o pipefail -c 'npm test | tail'", { nested: false, decisive: true }],
    ["sh -c 'npm test | tail'", { nested: true, decisive: false, check: { command: 'npm test' } }],
    ["timeout 9 sh -c 'cd api && npm test; echo'", { nested: true, certain: false, directory: 'api' }],
    ['sudo npm test', { nested: true, decisive: true }],
    ['command npm test', { nested: true, decisive: true }],
    ['eval "npm test"', { nested: true, decisive: true }],
    ['true && bash <<EOF\nnpm test\nEOF', { nested: true, decisive: true, certain: false }],
    ['"$VENV"/bin/pytest', { nested: true }],
  ])('places the check of %j', (command, expected) => expect(locate(command)).toMatchObject([expected]));

  it('agrees with classify on every check that is not nested', () => {
    const direct = EXAMPLE_COMMANDS.flatMap((command) => locate(command, { cwd: '/shop', readFiles: false })).filter(
      ({ nested }) => !nested,
    );
    expect(direct.length).toBeGreaterThan(300);
    for (const { check, site, directory } of direct) {
      expect(
        classify(
          site.words.map(({ value }) => value),
          { cwd: directory, readFiles: false },
        ),
      ).toEqual(check);
    }
  });

  it('ends on launchers and shells without end', () => {
    expect(locate(`${'env '.repeat(5000)}npm test`)).toEqual([]);
    expect(locate(`${'eval '.repeat(5000)}npm test`)).toEqual([]);
  });
});

describe('settings', () => {
  const config = {
    ignoreCommands: ['npm run lint', 'pytest scratch/*'],
    extraRunners: [{ match: '^verify-all\\b', category: 'test', pass: 'ALL OK' }],
  };

  it.each(['npm run lint', 'timeout 9 npm run lint -- --fix', 'pytest scratch/a.py'])(
    'ignoreCommands hides %s',
    (command) => {
      expect(locate(command, { config })).toEqual([]);
    },
  );

  it('ignoreCommands matches whole words', () => expect(locate('npm run lint:css', { config })).toHaveLength(1));

  it('extraRunners adds a runner, also behind a launcher', () => {
    const [{ check }] = locate('env CI=1 verify-all --fast', { config });
    expect(check.steps).toMatchObject([{ categories: ['test'], patterns: { pass: 'ALL OK' } }]);
  });
});
