import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import { userHome } from '../config/home.js';
import { LIMITS } from '../config/limits.js';
import { isRecord } from '../config/validate.js';
import { quote, quoteAll } from '../shell/quote.js';
import { oneLine } from '../text/plain.js';
import { realPath } from '../tree/git-layout.js';
import { redactorFor } from './redact.js';
import { analyzeCommand } from './risk/assess.js';
import { liesIn, resolvePath } from './risk/paths.js';
import { isSecretPath } from './risk/secrets.js';
import type { Analysis, AssessOptions, PathUse } from './risk/types.js';
import { targetsOf } from './targets.js';
import type { Action, Place, ReviewerSettings, Subject } from './types.js';

const SHOWN_LENGTH = 400;
const DIGEST_MARK = ' #';
const PATH_LIKE = /^[^\n]{1,1000}$/;

/** Finds out what an action does. Runs none of it. */
export function examine(action: Action, project: string, dangerousPrefixes: readonly string[]): Subject {
  const analysis = analyze(action, dangerousPrefixes);
  const paths = analysis.paths.map((use): Place => ({ ...use, targets: targetsOf(use.path) }));
  const subject = { ...analysis, action, paths, text: spell(action, project) };
  const showsSecret = !analysis.readsSecrets && paths.some((place) => isSecretPlace(place, action));
  return showsSecret ? { ...subject, ...withSecrets(analysis) } : subject;
}

/** The action on one line, as it is if that is safe and exact, and otherwise redacted with a digest of the whole. */
export function signatureOf(action: Action, project: string, reviewer?: ReviewerSettings): string {
  const text = spell(action, project);
  const start = text.slice(0, LIMITS.reviewedText);
  const shown = oneLine(redactorFor(reviewer, start)(start), SHOWN_LENGTH);
  return shown === text && !text.includes(DIGEST_MARK) ? text : shown + digestOf(text);
}

/** Goes by the digest if there is one, since what is redacted depends on the environment. */
export function hasSignature(text: string, signature: string): boolean {
  return signature.includes(DIGEST_MARK) ? signature.endsWith(digestOf(text)) : signature === text;
}

function digestOf(text: string): string {
  return DIGEST_MARK + createHash('sha256').update(text).digest('hex').slice(0, 24);
}

/** The action as text, with paths in the project relative to its root. */
export function spell(action: Action, project: string): string {
  const local = (path: string): string => {
    const real = realPath(absolute(path, action.cwd));
    return liesIn(real, project) ? relative(project, real) || '.' : real;
  };
  if (action.kind === 'other') return `<${action.tool}> ${JSON.stringify(action.input)}`;
  if (action.kind !== 'shell') return `<${action.kind}> ${quoteAll(action.paths.map(local).sort())}`;
  const folder = local('.');
  return (folder === '.' ? '' : `cd ${quote(folder)} && `) + action.command.trim();
}

export function withHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => userHome());
}

/** What the text alone says, without a look at the files. */
export function analyze(action: Action, dangerousPrefixes: readonly string[]): Analysis {
  const { cwd, tool } = action;
  if (action.kind === 'shell') {
    const analysis = analyzeCommand(action.command, { cwd, home: userHome(), dangerousPrefixes });
    if (!action.isForeign || analysis.risk === 'dangerous') return analysis;
    const doubt = `${tool} commands are not parsed`;
    return { ...analysis, risk: 'ordinary', reason: doubt, doubt };
  }
  const using = (paths: string[], access: PathUse['access']) => ({
    commands: [],
    doubt: paths.length > 0 || access === 'mention' ? undefined : 'it names no file',
    readsSecrets: false,
    paths: paths.map((path) => ({ path: absolute(path, cwd), access })),
  });
  if (action.kind === 'read')
    return { risk: 'read-only', reason: `${tool} only reads`, ...using(action.paths, 'read') };
  if (action.kind === 'edit') return { risk: 'ordinary', reason: 'it changes files', ...using(action.paths, 'write') };
  const mentioned = textsIn(action.input).filter((text) => PATH_LIKE.test(text));
  const held = heldCommand(action.input, { cwd, home: userHome(), dangerousPrefixes });
  return { risk: 'ordinary', reason: `${tool} is not known to be read-only`, ...using(mentioned, 'mention'), ...held };
}

/** An unknown tool may hand its `command` to a shell. That can stop an approval, but neither give one nor deny the call. */
function heldCommand(input: unknown, options: AssessOptions): Partial<Analysis> {
  if (!isRecord(input) || typeof input.command !== 'string') return {};
  const { risk, reason, commands } = analyzeCommand(input.command, options);
  return {
    doubt: risk === 'dangerous' ? reason : undefined,
    commands: commands.map((command) => ({ ...command, hasSideEffects: true })),
  };
}

/** The command's analysis has judged the paths as they are written, but not what their globs lead to. */
function isSecretPlace({ path, targets, access }: Place, action: Action): boolean {
  if (access === 'write' || (action.kind === 'shell' && !/[*?[]/.test(path))) return false;
  const options = { cwd: action.cwd, home: userHome(), recursive: action.kind === 'read' && action.recursive };
  return [...(action.kind === 'shell' ? [] : [path]), ...targets].some((target) => isSecretPath(target, options));
}

function withSecrets({ risk, reason }: Analysis): Pick<Analysis, 'risk' | 'reason' | 'readsSecrets'> {
  if (risk === 'dangerous') return { risk, reason, readsSecrets: true };
  return { risk: 'ordinary', reason: 'it may read secrets', readsSecrets: true };
}

function absolute(path: string, cwd: string): string {
  return resolvePath(cwd, withHome(path));
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
