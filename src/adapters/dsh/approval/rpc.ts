import { isAbsolute } from 'node:path';
import { textAt } from '../../protocol.js';
import { CHANNEL, type Overview, type Status } from '../panel/api.js';
import type { Plugin } from '../types.js';
import type { ModeSwitch } from './switch.js';

type Endpoint = (plugin: Plugin, modes: ModeSwitch, payload: unknown) => Promise<Status | Overview>;

/** An agent's command can call these too, so none of them may add a rule or write a file. */
const ENDPOINTS: Record<string, Endpoint> = {
  status: (plugin, modes, payload) => statusIn(plugin, modes, folderIn(payload)),
  'set-mode'(plugin, modes, payload) {
    const folder = folderIn(payload);
    modes.set(textAt(payload, 'mode'));
    return statusIn(plugin, modes, folder);
  },
  async overview(plugin, modes, payload) {
    const status = await statusIn(plugin, modes, folderIn(payload));
    return { status, ...answered(await plugin.core.run('listRecords', plugin.home, status.project)) };
  },
};

/** Only the web profile has a connection. */
export function serveRpc(plugin: Plugin, modes: ModeSwitch): void {
  const respond = async (name: string, payload: unknown) => {
    try {
      const endpoint = Object.hasOwn(ENDPOINTS, name) ? ENDPOINTS[name] : undefined;
      if (!endpoint) throw new Error(`the endpoints are ${Object.keys(ENDPOINTS).join(', ')}`);
      return { ok: true, value: await endpoint(plugin, modes, payload) } as const;
    } catch (error) {
      return { ok: false, error: { code: 'internal', message: (error as Error).message, details: {} } } as const;
    }
  };
  plugin.ctx.inject(['connection'], ({ connection }) => {
    connection.rpc.handle(CHANNEL, respond, { authority: 'loopback' });
  });
}

export async function statusIn({ core, home }: Plugin, modes: ModeSwitch, folder = process.cwd()): Promise<Status> {
  const { mode, reviewer, ...status } = answered(await core.run('approvalStatus', home, folder));
  // An endpoint's address may hold a key, and is not used here.
  return { ...status, mode: modes.limit(mode), configuredMode: mode, hasReviewer: reviewer !== undefined };
}

function folderIn(payload: unknown): string | undefined {
  const cwd = textAt(payload, 'cwd');
  if (cwd !== undefined && !isAbsolute(cwd)) throw new Error('"cwd" must be an absolute path');
  return cwd;
}

function answered<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('stalegreen met a fault; `stalegreen doctor` shows it');
  return value;
}
