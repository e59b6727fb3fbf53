import { randomUUID } from 'node:crypto';
import { oneLine } from '../../text/plain.js';
import type { ContentBlock, Message } from './host.js';

const LONGEST_SUMMARY = 120;

/** A message for the model. The web page shows it to the person too, folded under its summary. */
export function notice(text: string): Message {
  return {
    id: randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: { kind: 'plugin', plugin: 'stalegreen', form: 'notice', summary: oneLine(text, LONGEST_SUMMARY) },
  };
}

export function textOf(message: { content?: ContentBlock[] } | undefined): string {
  return (message?.content ?? []).flatMap(({ type, text = '' }) => (type === 'text' ? text : [])).join('');
}

/** The terminal that runs DSH is all that a headless profile has. */
export function printForPerson(text: string): void {
  console.error(text);
}
