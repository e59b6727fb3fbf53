import { execa } from 'execa';
import manifest from '../../../package.json' with { type: 'json' };

export interface ListedHook {
  command?: string;
  sourcePath: string;
  enabled: boolean;
  /** `trusted`, `untrusted`, `modified`, and others for hooks that need no review. */
  trustStatus: string;
}

export interface HookListing {
  hooks: ListedHook[];
  warnings: string[];
}

const LIST_ID = 2;

/** Asks Codex itself which hooks it would run in `cwd`. No model is called. */
export async function listCodexHooks(program: string, cwd: string, env: NodeJS.ProcessEnv): Promise<HookListing> {
  const server = execa(program, ['app-server'], { cwd, env, extendEnv: false, stderr: 'ignore', timeout: 20_000 });
  const requests = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: manifest.name, version: manifest.version } } },
    { method: 'initialized' },
    { id: LIST_ID, method: 'hooks/list', params: { cwds: [cwd] } },
  ];
  // The server stops when its input ends, whether or not it has answered.
  server.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  let listing: HookListing | undefined;
  for await (const line of server) {
    const reply = line.startsWith('{') ? JSON.parse(line) : {};
    if (reply.id !== LIST_ID) continue;
    listing = reply.result?.data?.[0];
    server.stdin.end();
  }
  if (!Array.isArray(listing?.hooks)) throw new Error('`codex app-server` did not list its hooks');
  return { hooks: listing.hooks, warnings: listing.warnings ?? [] };
}
