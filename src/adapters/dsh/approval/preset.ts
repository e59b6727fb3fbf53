import type { PermissionPresets, Session } from '../host.js';
import { PRESET } from '../panel/api.js';

const STOCK_PRESET = 'workspace-write';

/**
 * A patch row would replace the user's whole table, and DSH has no call to add a preset, so this goes into the
 * loaded table. Returns the function that takes it out. A user's own preset of this name is left as it is.
 */
export function offerPreset(service: PermissionPresets): () => void {
  const original = service.presets;
  const preset = {
    sandbox: 'workspace-write',
    approval: 'ask',
    name: 'Auto Approve (自动审批)',
    description: 'Write inside the workspace. stalegreen answers requests for more, or passes them to you.',
  };
  // Last, since DSH names a conversation's settings after the first preset that has them.
  service.presets = { ...original, [PRESET]: original[PRESET] ?? preset };
  return () => {
    service.presets = original;
  };
}

/** A new conversation moves from DSH's default to our preset, which has the same sandbox. */
export function adoptConversation(service: PermissionPresets, session: Session): void {
  const { events, header } = session;
  const [ours, stock] = [service.presets[PRESET], service.presets[STOCK_PRESET]];
  const choices = events.filter(({ type }) => type === 'permission/preset' || type === 'turn/start');
  const isNew = choices.length === 1 && header.origin !== 'subagent';
  const changesNothing = ours && ours.sandbox === stock?.sandbox && ours.approval === stock.approval;
  if (isNew && changesNothing && service.current(events) === STOCK_PRESET) service.set(session, PRESET);
}

/** The preset by which the person has kept this conversation's requests for themselves, if they have. */
export function otherPreset(service: PermissionPresets | undefined, { events }: Session): string | undefined {
  const current = service?.current(events);
  return current === PRESET ? undefined : current;
}
