import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { userHome } from '../../config/home.js';
import { LIMITS } from '../../config/limits.js';
import { oneLine } from '../../text/plain.js';
import { quietly } from '../../text/quietly.js';
import { type Handler, peekHandlers } from '../hooks-file.js';
import type { Target } from '../types.js';
import { warning } from './findings.js';
import type { Finding } from './types.js';

/** The reply that rewrites a call, and a widely used tool whose compiled hook does. */
const SIGN_OF_REWRITING = /updatedInput|\brtk\b|rewrite/;
const EFFECT = 'A check that another hook rewrites may go unrecorded, and is then MASKED behind a pipe';
const LEADING_FOLDER = /^(?:~|\$\{?(\w+)\}?)(?=\/)/;

/** Other tools' hooks on shell calls. They are read, never run: running one could do anything. */
export function findRivalHooks(files: string[], target: Required<Target>): Finding[] {
  return [...new Set(files)].flatMap((file) =>
    peekHandlers(file)
      .filter(isForeignShellHook)
      .map(({ fields }) => [fields.command ?? fields.url, fields.args ?? []].flat().join(' '))
      .map((command) => {
        const rewrites = [command, ...scriptsOf(command, target)].some((text) => SIGN_OF_REWRITING.test(text));
        const doing = rewrites ? 'rewrites commands' : 'also sees shell calls';
        return warning('other hook', `\`${oneLine(command, 80)}\` in ${file} ${doing}. ${EFFECT}`);
      }),
  );
}

function isForeignShellHook({ event, matcher, name, fields }: Handler): boolean {
  if (event !== 'PreToolUse' || name || fields.async) return false;
  if (typeof matcher !== 'string' || matcher === '*') return true;
  return quietly(() => new RegExp(matcher).test('Bash')) ?? false;
}

/** The text of the small files that a command names. A variable that only the agent sets is taken for the project. */
function scriptsOf(command: string, { env, project }: Required<Target>): string[] {
  return command.split(/\s+/).flatMap((word) => {
    const expand = (_: string, variable = 'HOME') => (variable === 'HOME' ? userHome(env) : (env[variable] ?? project));
    const file = resolve(project, word.replace(/["']/g, '').replace(LEADING_FOLDER, expand));
    try {
      const stats = statSync(file);
      return stats.isFile() && stats.size <= LIMITS.configBytes ? readFileSync(file, 'utf8') : [];
    } catch {
      return [];
    }
  });
}
