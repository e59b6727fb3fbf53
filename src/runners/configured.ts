import { quoteAll } from '../shell/quote.js';
import { newStep } from './step.js';
import type { RunnerContext, Step } from './types.js';
import { matchesWildcard } from './wildcard.js';

type Settings = RunnerContext['config'];

/** The entry of `ignoreCommands` that a call starts with. */
export function ignoringEntry(argv: string[], config: Settings): string | undefined {
  return config?.ignoreCommands.find((entry) => {
    const pattern = entry.trim().split(/\s+/).join(' ');
    return matchesWildcard(`${pattern} *`, `${argv.join(' ')} `);
  });
}

/** The step for a call that an entry of `extraRunners` matches. */
export function extraStep(argv: string[], directory: string, config: Settings): Step | undefined {
  const runner = config?.extraRunners.find(({ match }) => new RegExp(match).test(quoteAll(argv)));
  if (!runner) return undefined;
  const { category, pass, fail } = runner;
  const patterns = pass === undefined && fail === undefined ? undefined : { pass, fail };
  return newStep(quoteAll(argv), directory, { categories: [category], writes: category === 'build', patterns });
}
