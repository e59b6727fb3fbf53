// The entry point of dsh.mjs, which runs inside DSH's own process.
import { stalegreenHome } from '../../config/home.js';
import { attempt } from '../../receipts/faults.js';
import { watchApprovals } from './approval/watch.js';
import { Core } from './core.js';
import type { Context } from './host.js';
import { Jobs } from './jobs.js';
import { Notes } from './notes.js';
import { watchShellCalls } from './shell-calls.js';
import { watchTurns } from './turns.js';
import type { Plugin } from './types.js';

export const name = 'stalegreen';

/** Each install route loads a copy of this module, so only a global can tell that another came first. */
const LOADED = Symbol.for('stalegreen.dsh');

const WATCHERS: ((plugin: Plugin) => void)[] = [watchTurns, watchShellCalls, watchApprovals];

/** `config.home` comes from the loader that `install` writes. Never throws: DSH would not boot. */
export function apply(ctx: Context, config?: { home?: string }): void {
  const home = config?.home ?? stalegreenHome();
  if (LOADED in globalThis) return;
  attempt(home, 'dsh plugin', () => {
    const core = new Core({ home, needsRuntime: config?.home === undefined });
    ctx.effect(() => {
      Reflect.set(globalThis, LOADED, true);
      return () => {
        Reflect.deleteProperty(globalThis, LOADED);
        core.close();
      };
    });
    const plugin = { ctx, home, core, notes: new Notes(ctx, home), jobs: new Jobs(ctx) };
    for (const watch of WATCHERS) watch(plugin);
  });
}
