/** Whether patterns written as in .gitignore exclude a file. The last pattern that matches decides. */
export function isIgnored(path: string, patterns: readonly string[]): boolean {
  const segments = path.split('/');
  const deciding = patterns.findLast((pattern) => matchesPattern(pattern.replace(/^!/, ''), segments));
  return deciding !== undefined && !deciding.startsWith('!');
}

function matchesPattern(pattern: string, segments: string[]): boolean {
  const parts = pattern.trim().split('/');
  const foldersOnly = parts.at(-1) === '';
  if (foldersOnly) parts.pop();
  if (parts.length === 0) return false;
  const anchored = parts.length > 1;
  const start = anchored ? parts.filter((part) => part !== '') : ['**', ...parts];
  // A pattern that matches a folder matches all that is in it.
  const whole = [...start, ...(foldersOnly || parts.at(-1) === '**' ? ['*'] : []), '**'];
  return matchesSequence(whole, segments, '**', matchesName);
}

const NAME_TOKEN = /\[[^\]]{1,64}\]|\\.|./gs;

function matchesName(pattern: string, name: string): boolean {
  return matchesSequence(pattern.match(NAME_TOKEN) ?? [], name.split(''), '*', matchesCharacter);
}

function matchesCharacter(token: string, character: string): boolean {
  if (token.length === 1) return token === '?' || token === character;
  if (token.startsWith('\\')) return token.slice(1) === character;
  const negated = token[1] === '!' || token[1] === '^';
  const ranges = token.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return negated !== ranges.some((range) => range.charAt(0) <= character && character <= range.slice(-1));
}

/** Wildcard matching that only ever returns to the last wildcard, so that no pattern can make it slow. */
function matchesSequence(
  pattern: string[],
  items: string[],
  wildcard: string,
  matches: (token: string, item: string) => boolean,
): boolean {
  let position = 0;
  let index = 0;
  let retry: { position: number; index: number } | undefined;
  while (index < items.length) {
    const token = pattern[position];
    if (token === wildcard) {
      position += 1;
      retry = { position, index };
    } else if (token !== undefined && matches(token, items[index] ?? '')) {
      position += 1;
      index += 1;
    } else if (retry) {
      retry.index += 1;
      ({ position, index } = retry);
    } else {
      return false;
    }
  }
  return pattern.slice(position).every((token) => token === wildcard);
}
