// The entry point of the panel, which runs in DSH's web page.
import type { ComponentType } from 'react';
import { CHANNEL } from './api.js';
import { Panel } from './panel.js';
import type { Call } from './use-overview.js';
import { DICTIONARIES, type Translate, Words } from './words.js';

interface ViewProps {
  sessionId: string;
  useSessions<Value>(select: (sessions: { byId: Record<string, { cwd?: string }> }) => Value): Value;
  useProjection(name: 'permissions'): { currentValue: string } | undefined;
  t: Translate;
}

/** The part of the page's plugin interface that is used here. */
interface PageContext {
  effect(start: () => () => void): void;
  locale: { register(namespace: string, dictionaries: object): () => void };
  slots: {
    inject(slot: string, register: () => unknown): void;
    register(options: object, view: ComponentType<ViewProps>): unknown;
  };
  connection: {
    rpc: {
      call(
        channel: string,
        endpoint: string,
        payload: object,
      ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>;
    };
  };
}

const NAME = 'stalegreen';
const SLOT = 'conversation.view';
/** Each install route brings a copy of this script. */
const LOADED = Symbol.for('stalegreen.panel');

export const inject = ['slots', 'locale', 'connection'];

export function apply(ctx: PageContext): void {
  if (LOADED in globalThis) return;
  ctx.effect(() => {
    Reflect.set(globalThis, LOADED, true);
    return () => Reflect.deleteProperty(globalThis, LOADED);
  });
  ctx.effect(() => ctx.locale.register(NAME, DICTIONARIES));

  const call: Call = async (endpoint, payload) => {
    const result = await ctx.connection.rpc.call(CHANNEL, endpoint, payload);
    if (!result.ok) throw new Error(result.error.message);
    return result.value;
  };
  const View = ({ sessionId, useSessions, useProjection, t }: ViewProps) => {
    const cwd = useSessions(({ byId }) => byId[sessionId]?.cwd);
    const preset = useProjection('permissions')?.currentValue;
    return (
      <Words.Provider value={t}>
        <Panel key={cwd} cwd={cwd} preset={preset} call={call} />
      </Words.Provider>
    );
  };
  ctx.slots.inject(SLOT, () =>
    ctx.slots.register({ name: SLOT, id: NAME, label: NAME, order: 20, locale: NAME }, View),
  );
}
