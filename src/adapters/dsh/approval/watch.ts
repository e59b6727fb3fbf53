import { attempt } from '../../../receipts/faults.js';
import { guarded } from '../guard.js';
import type { Plugin } from '../types.js';
import type { Approver } from './approver.js';
import { adoptConversation, offerPreset } from './preset.js';
import { serveRpc } from './rpc.js';
import { registerStatusTool } from './status-tool.js';
import { ModeSwitch } from './switch.js';

/** While approvals are off, the policy is not loaded, and neither the model nor the person is offered anything. */
export function watchApprovals(plugin: Plugin): void {
  const modes = new ModeSwitch(plugin.home);
  answerCalls(plugin, modes);
  followSettings(plugin, modes);
  serveRpc(plugin, modes);
}

function answerCalls(plugin: Plugin, modes: ModeSwitch): void {
  const { ctx, home } = plugin;
  let approver: Approver | undefined;
  // Ahead of listeners that answer without passing on, such as the one that asks the person.
  const first = { prepend: true };

  ctx.on(
    'tools/pre-execute',
    async (execution, next) => {
      const decision = await next();
      const ours = await guarded(home, 'approval', async () => {
        const loaded = decision.kind === 'deny' ? undefined : modes.load();
        if (!loaded) return undefined;
        const { Approver } = await import('./approver.js');
        approver ??= new Approver(plugin);
        return approver.screen(execution, loaded);
      });
      return ours ?? decision;
    },
    first,
  );
  ctx.on(
    'approval/request',
    (request, askPerson) => {
      const loaded = modes.load();
      return loaded && approver ? approver.answer(request, loaded, askPerson) : askPerson();
    },
    first,
  );
  ctx.on('tools/result', (execution) => approver?.forget(execution));
}

/** Adds and withdraws the preset and the tool when a conversation or a turn starts. */
function followSettings(plugin: Plugin, modes: ModeSwitch): void {
  const { ctx, home } = plugin;
  const whileOn = (scope: typeof ctx, add: () => () => void): void => {
    let withdraw: (() => void) | undefined;
    const setOffered = (isOffered: boolean): void => {
      if (isOffered) withdraw ??= add();
      else withdraw = void withdraw?.();
    };
    const follow = (): void => attempt(home, 'dsh approval', () => setOffered(modes.load() !== undefined));
    follow();
    scope.on('session/created', follow);
    scope.on('session/event', (_session, { type }) => type === 'turn/start' && follow());
    scope.effect(() => () => setOffered(false));
  };

  ctx.inject(['tools'], (scope) => whileOn(scope, () => registerStatusTool(plugin, scope.tools, modes)));
  ctx.inject(['permissionPresets'], (scope) => {
    const presets = scope.permissionPresets;
    whileOn(scope, () => offerPreset(presets));
    scope.on('session/created', (session) =>
      attempt(home, 'dsh approval', () => modes.load() && adoptConversation(presets, session)),
    );
  });
}
