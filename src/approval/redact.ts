import { redactSecrets, secretsIn } from '../text/secrets.js';
import { isSecretVariable } from './risk/secrets.js';
import type { ReviewerSettings } from './types.js';

export type Redactor = (text: string) => string;

/** A shorter value, such as `true`, would be removed from ordinary text. */
const SHORTEST_SECRET = 6;

/**
 * Removes what looks like a secret, and known values wherever they stand: those of the environment's secret variables,
 * and those found in `line`, which reappear without what gave them away once the line is split and expanded.
 */
export function redactorFor(reviewer?: ReviewerSettings, line = ''): Redactor {
  const inherited = Object.entries(process.env).flatMap(([name, value = '']) =>
    name === reviewer?.keyVariable || isSecretVariable(name) ? value.trim() : [],
  );
  // An expansion is no secret, and may be a command that the reviewer has to see.
  const written = secretsIn(line).filter((secret) => !/[$`]/.test(secret));
  const secrets = [...inherited, ...written]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((first, second) => second.length - first.length);
  return (text) => redactSecrets(secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text));
}
