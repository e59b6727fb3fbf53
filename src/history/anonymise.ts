import { redactSecrets } from '../text/secrets.js';

/** What is known to identify the person: each text, and what to write in its place. */
export interface Identity {
  folders: [path: string, replacement: string][];
  names: string[];
}

const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[a-z]{2,24}\b/gi;
const ANY_HOME = /(?:[A-Z]:[/\\]Users[/\\]|(?<![\w.~-])\/(?:home|Users)\/)[^/\\\s'"]+/g;
/** Such a name identifies nobody, and removing it would damage commands and claims. */
const COMMON_ACCOUNTS = new Set(['root', 'user', 'admin', 'dev', 'test', 'node', 'runner', 'build', 'app', 'ubuntu']);

/** A copy of JSON data whose strings hold no secrets, home paths, addresses or names. */
export function anonymise<Data>(data: Data, { folders, names }: Identity): Data {
  const longestFirst = folders.filter(([path]) => path.length > 1).sort(([one], [other]) => other.length - one.length);
  const telling = names.filter((name) => name.length > 2 && !COMMON_ACCOUNTS.has(name.toLowerCase()));
  const replacements: (readonly [RegExp, string])[] = [
    ...longestFirst.map(([path, replacement]) => [new RegExp(`${escaped(path)}(?![\\w-])`, 'g'), replacement] as const),
    [ANY_HOME, '~'],
    [EMAIL, '[email]'],
    ...telling.map((name) => [new RegExp(`(?<![a-z])${escaped(name)}(?![a-z])`, 'gi'), '[name]'] as const),
  ];
  const clean = (text: string) =>
    replacements.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), redactSecrets(text));
  return JSON.parse(JSON.stringify(data), (_key, value) => (typeof value === 'string' ? clean(value) : value));
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
