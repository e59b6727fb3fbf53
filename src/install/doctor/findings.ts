import { quote } from '../../shell/quote.js';
import type { Installer, Target } from '../types.js';
import type { Finding } from './types.js';

export function ok(topic: string, text: string): Finding {
  return { level: 'ok', topic, text };
}

export function warning(topic: string, text: string): Finding {
  return { level: 'warning', topic, text };
}

export function problem(topic: string, text: string, fix: string): Finding {
  return { level: 'problem', topic, text, fix };
}

export function installCommand({ id }: Installer, scope?: Target): string {
  return `stalegreen install --${id}${scope?.project ? ' --project' : ''}`;
}

export function editCommand(file: string): string {
  return `\${EDITOR:-vi} ${quote(file)}`;
}
