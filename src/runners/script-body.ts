import { parseCommandLine } from '../shell/parse.js';
import type { SimpleCommand } from '../shell/types.js';
import { within } from './files.js';
import { merge, NOTHING, onlyWork, type Resolution, withHiddenStatus } from './resolution.js';
import { deeper, explained, type Scope } from './scope.js';
import type { Script } from './tasks/types.js';
import { expand, remember, visibleTo } from './variables.js';

/** What a script's exit status of 0 says about a command in it: that it passed, nothing, or that it passed if it ran. */
type Standing = 'counts' | 'hidden' | 'conditional';

/** The ways in which a script, anywhere in it, minds exit statuses. */
interface Habits {
  hasBranches: boolean;
  stopsOnError: boolean;
  exitsWithFailure: boolean;
  seesPipes: boolean;
}

/** What the commands of a script do together. */
export function resolveScript(
  script: Script,
  scope: Scope,
  resolveCall: (argv: string[], scope: Scope) => Resolution,
): Resolution {
  const { commands, broken } = parseCommandLine(script.text, script);
  const variables = new Map(scope.variables);
  const habits = habitsOf(script);
  const parts = commands.map((site, index) => {
    if (--scope.budget.actions < 0) return onlyWork('skipped');
    remember(variables, site);
    const argv = site.words.flatMap((word) => expand(word, variables, script.args ?? []));
    if (argv.length === 0) return NOTHING;
    const directory = within(script.directory, site.directory ?? '.');
    const found = resolveCall(argv, { ...scope, directory, variables: visibleTo(variables, site) });
    if (site.decisive || found === NOTHING) return found;
    return weigh(found, site, standingOf(site, commands[index + 1], script.text, habits), scope);
  });
  const whole = merge(broken ? [...parts, onlyWork('unknown')] : parts);
  return script.ignoresFailure ? withHiddenStatus(whole) : whole;
}

function habitsOf({ text, errexit = false, pipefail = false }: Script): Habits {
  return {
    hasBranches: /(?:^|[\s;])(?:if|case|while|until|for)\s/.test(text),
    stopsOnError: errexit || /\bset +-(?:[a-z]*e|o +errexit)/.test(text),
    exitsWithFailure: /\bexit +(?!0\b)\S/.test(text),
    seesPipes: pipefail || /pipefail|PIPESTATUS/.test(text),
  };
}

/** For a command that the parser could not prove decisive: scripts also check a status by hand. */
function standingOf(site: SimpleCommand, next: SimpleCommand | undefined, text: string, habits: Habits): Standing {
  const { hasBranches, stopsOnError, exitsWithFailure, seesPipes } = habits;
  const fallbacks = exitsWithFailure ? ['true', ':'] : ['true', ':', 'echo'];
  const isShruggedOff =
    next && fallbacks.includes(next.words[0]?.value ?? '') && !next.certain && text.includes(`${site.source} ||`);
  if (isShruggedOff || (site.piped && !seesPipes) || site.background !== 'no') return 'hidden';

  const isInspected = () => next?.source.includes('$?') || text.includes(`if ! ${site.source}`);
  if (site.certain && !site.piped && exitsWithFailure && isInspected()) return 'counts';
  const mayBeInspected =
    site.definedIn !== undefined || stopsOnError || (exitsWithFailure && (hasBranches || site.piped));
  return mayBeInspected || (hasBranches && !site.certain) ? 'conditional' : 'hidden';
}

function weigh(found: Resolution, site: SimpleCommand, standing: Standing, scope: Scope): Resolution {
  if (standing === 'counts') return found;
  if (found.steps.length > 0) {
    if (standing === 'hidden')
      return explained(deeper(scope), 'its exit status is lost there', withHiddenStatus(found));
    return explained(deeper(scope), 'the script may not run it, so it is left out', onlyWork('skipped'));
  }
  // A server that is started in the background, or only in one branch, does not keep the script from ending.
  const isWaitedFor = site.certain && site.background === 'no';
  const rest = { steps: [], work: found.work.filter(({ kind }) => kind !== 'endless' || isWaitedFor) };
  return standing === 'hidden' ? withHiddenStatus(rest) : rest;
}
