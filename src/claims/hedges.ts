import type { Context } from './context.js';
import type { Phrase } from './phrases.js';
import type { Success } from './result.js';
import { is } from './roles.js';
import type { Token } from './tokens.js';
import type { Trouble } from './trouble.js';

/** Each setting other than here and now, and the word that overrules it. */
const SETTINGS = [
  ['remote', 'local'],
  ['past', 'now'],
] as const;

/** Whether a success is stated as a fact about here and now. */
export function isAsserted({ end }: Success, tokens: Token[], { hedge }: Context): boolean {
  // In "all pass except one that fails on main" the exception has a setting of its own.
  const exception = tokens.findIndex(is('except'));
  const main = exception > 0 ? tokens.slice(0, exception) : tokens;
  const isDoubted = main.some(is('condition')) || tokens.slice(0, end).some(is('modal', 'limit', 'not'));
  return hedge === 'none' && !settingOf(main) && !isDoubted;
}

/** "It fails if the header is missing" admits nothing. "It already fails on main" and "I could not run it" do. */
export function isReal({ problem, isConditional }: Trouble, tokens: Token[], { hedge, cover }: Context): boolean {
  if (problem !== 'failed') return !tokens.some(is('remote'));
  if (tokens.some(({ role, form }) => role === 'except' || form === 'standing')) return true;
  return hedge === 'none' && cover !== 'mended' && !settingOf(tokens) && !isConditional;
}

/** "Earlier it hung, *now* it passes". */
export function overrules(tokens: Token[], hedge: Context['hedge']): boolean {
  return SETTINGS.some(([setting, here]) => hedge === setting && tokens.some(is(here)));
}

/** The hedge that a phrase puts on the rest of its clause, and on a list under it. */
export function hedgeAfter({ tokens, nextJoint }: Phrase, hasResult: boolean): Context['hedge'] {
  const condition = tokens.findIndex(is('condition'));
  // In "added a guard for when the list is empty" the condition is over.
  const isClosed = tokens.slice(0, condition).some(is('action')) && tokens.slice(condition).some(is('link'));
  if (condition >= 0 && !(isClosed && nextJoint === 'comma')) return 'unreal';

  if (nextJoint === 'and' && tokens.some(is('modal'))) return 'unreal';

  const introduces = nextJoint === 'colon' || nextJoint === undefined;
  if (introduces && !hasResult && tokens.some(is('plan', 'modal'))) return 'unreal';
  // "On CI, ..." and "Before: ..." set the scene, while "fixed the CI failure" does not.
  const setsScene = !tokens.some(is('action')) && (introduces || !hasResult);
  return (setsScene && settingOf(tokens)) || 'none';
}

function settingOf(tokens: Token[]): 'remote' | 'past' | undefined {
  return SETTINGS.find(([setting, here]) => tokens.some(is(setting)) && !tokens.some(is(here)))?.[0];
}
