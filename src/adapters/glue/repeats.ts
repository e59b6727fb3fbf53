import type { Repeat } from '../../conversation/arm.js';
import { writeAtomically } from '../../receipts/files.js';
import { quote } from '../../shell/quote.js';
import { shortHash } from '../../text/hash.js';
import { redactSecrets } from '../../text/secrets.js';

/**
 * Agents run the same few checks again and again. This leaves the glue what it needs to arm the next one without Node:
 * under the key that it made of all that the answer depends on, and where it said that it will look.
 */
export function keepForRepeat(command: string, { pending, script }: Repeat, env = process.env): void {
  const { repeat_key: key, repeat_prefix: prefix } = env;
  // Unlike a call's files, this one outlasts the call.
  if (!key || !prefix || redactSecrets(command) !== command) return;
  const answer = `[ "$repeat_key" != ${quote(key)} ] || pending=${quote(pending)} script=${quote(script)}\n`;
  writeAtomically(`${prefix}.${shortHash(key)}.sh`, answer);
}
