import { LIMITS } from '../config/limits.js';
import { parseCommandLine } from '../shell/parse.js';
import type { CommandLine, SimpleCommand } from '../shell/types.js';
import { betweenEdits } from '../shell/writes.js';
import { classifyIn } from './classify.js';
import { ignoringEntry } from './configured.js';
import { within } from './files.js';
import { findLaunch, programName } from './launchers.js';
import { deeper, launchedScope, type Scope, scopeFor } from './scope.js';
import { inlineScript } from './tasks/interpreters.js';
import type { LocatedCheck, RunnerContext } from './types.js';
import { remember, visibleTo } from './variables.js';

/** What is left of a call when its launchers are taken off. */
interface Core {
  program: string;
  args: string[];
  scope: Scope;
  wrappable: boolean;
}

/** Shells within shells, each of which parses its text again. */
const DEEPEST_SHELL = 4;

/** The checks of a command line, in order. Tasks that could not be read are among them, with no category. */
export function locateChecks(line: CommandLine, context: RunnerContext = {}): LocatedCheck[] {
  return locateIn(line, scopeFor(context), 0);
}

function locateIn({ commands }: CommandLine, outer: Scope, level: number): LocatedCheck[] {
  const variables = new Map(outer.variables);
  const located = commands.flatMap((site) => {
    remember(variables, site);
    if (site.words.length === 0) return [];
    // After `cd "$DIR"`, the folder where the line started is the best guess.
    const directory = within(outer.directory, site.directory ?? '.');
    return locateAt(site, { ...outer, directory, variables: visibleTo(variables, site) }, level);
  });
  const between = betweenEdits(located.length > 0 ? commands : []);
  return located.map((found) => (between.has(found.site) ? { ...found, betweenEdits: true } : found));
}

function locateAt(site: SimpleCommand, scope: Scope, level: number): LocatedCheck[] {
  const argv = site.words.map(({ value }, index) => (index === 0 ? (site.program ?? value) : value));
  const core = coreOf(argv, scope);
  const wrappable = core.wrappable && core.program !== 'eval' && site.program !== undefined;
  const input = site.redirects.find((redirect) => redirect.input !== undefined)?.input;
  const script = inlineScript(core.program, core.args, core.scope.directory, input);

  if (script && !ignoringEntry(argv, scope.config)) {
    if (level >= DEEPEST_SHELL) return [];
    const line = parseCommandLine(script.text, script);
    const locateInside = (trace: Scope['trace']) => locateIn(line, deeper({ ...core.scope, trace }), level + 1);
    const inside = locateInside(undefined);
    const keepsStatus =
      wrappable &&
      script.text !== input &&
      inside.every((found) => found.decisive && !found.nested && !found.betweenEdits);
    if (!keepsStatus) {
      scope.trace?.(scope.depth, `${core.program}: a nested shell, whose commands cannot be recorded`);
      return (scope.trace ? locateInside(scope.trace) : inside).map((found) => nestedIn(site, found));
    }
  }
  const check = classifyIn(argv, scope);
  const { decisive, certain } = site;
  return check ? [{ check, site, directory: scope.directory, nested: !wrappable, decisive, certain }] : [];
}

function nestedIn(site: SimpleCommand, found: LocatedCheck): LocatedCheck {
  const [decisive, certain] = [site.decisive && found.decisive, site.certain && found.certain];
  return { ...found, site, nested: true, decisive, certain };
}

function coreOf([word = '', ...args]: string[], scope: Scope): Core {
  const program = programName(word);
  const launch = scope.depth < LIMITS.taskDepth ? findLaunch(program, args) : undefined;
  if (!launch) return { program, args, scope, wrappable: true };
  const core = coreOf(launch.argv, launchedScope(launch, scope));
  return { ...core, wrappable: core.wrappable && !launch.launcher.unwrappable };
}
