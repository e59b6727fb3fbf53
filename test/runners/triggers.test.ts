import { describe, expect, it } from 'vitest';
import { TRIGGERS } from '../../src/runners/triggers.js';
import { EXAMPLE_COMMANDS } from './examples.js';

const fits = (glob, word) => new RegExp(`^${glob.replace(/[.+]/g, '\\$&').replaceAll('*', '.*')}$`).test(word);

/** The rule that TRIGGERS is written for. */
function passes(command) {
  return command.split(/[;&|(]/).some((part) => {
    const words = part.split(/[\s'")]+/).filter((word) => word && !/^(?:if|!|\w+=(?!=).*)$/.test(word));
    const starts = TRIGGERS.launchers.includes(words[0]) ? words : words.slice(0, 1);
    return starts.some((word, index) => triggers(word, words.slice(index + 1)));
  });
}

function triggers(word, later) {
  if (word.includes('/') || TRIGGERS.scriptSuffixes.some((suffix) => word.endsWith(suffix))) return true;
  const isFollowed = (globs) => globs === true || globs.some((glob) => later.some((next) => fits(glob, next)));
  return Object.entries(TRIGGERS.programs).some(([glob, followers]) => fits(glob, word) && isFollowed(followers));
}

describe('TRIGGERS', () => {
  it('lets every check through', () => {
    expect([...EXAMPLE_COMMANDS, 'git commit -m x'].filter((command) => !passes(command))).toEqual([]);
  });

  it.each([
    'git status',
    'node server.js',
    'npm install',
    'python3 -c "print(1)"',
    'python3 -m http.server',
    'cat test/x',
    'go mod tidy',
    'cargo add serde',
    'docker ps',
  ])('keeps %s out', (command) => expect(passes(command)).toBe(false));
});
