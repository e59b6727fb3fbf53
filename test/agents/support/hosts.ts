import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';
import { shortHash } from '../../../src/text/hash.js';

/** DSH needs Node 22 or later, and npm does not finish resolving its dependencies. Hence the last two. */
const TOOLS = {
  dependencies: {
    '@anthropic-ai/claude-code': '2.1.358',
    '@openai/codex': '0.177.4',
    node: '24.24.0',
    pnpm: '10.34.11',
  },
};

const DSH = {
  dependencies: { '@deepseek-ai/dsh': '0.1.0-rc.8' },
  pnpm: {
    // It does not boot on the later releases that its ranges admit.
    overrides: {
      '@deepseek-ai/cordis': '4.0.1',
      '@deepseek-ai/cordis-plugin-group': '1.0.1',
      '@deepseek-ai/cordis-plugin-hmr': '1.0.16',
      '@deepseek-ai/cordis-plugin-include': '1.0.6',
      '@deepseek-ai/cordis-plugin-loader': '1.0.2',
      '@deepseek-ai/cordis-plugin-timer': '1.1.3',
    },
  },
};

/** DSH's own packages name each other by ranges, which would drift. */
const PNPM_HOOKS = `exports.hooks = {
  readPackage(manifest) {
    for (const ranges of [manifest.dependencies, manifest.peerDependencies])
      for (const name in ranges) if (name.startsWith('@deepseek-ai/dsh-')) ranges[name] = ranges[name].replace('^', '');
    return manifest;
  },
};`;

const CACHE = fileURLToPath(
  new URL(`../../../.cache/agents-${shortHash(JSON.stringify([TOOLS, DSH]))}`, import.meta.url),
);
const HOSTS = path.resolve(process.env.STALEGREEN_HOSTS || CACHE);

/** Holds `claude`, `codex`, `pnpm` and the `node` that runs DSH. */
export const HOST_BIN = path.join(HOSTS, 'node_modules/.bin');
export const DSH_SCRIPT = path.join(HOSTS, 'dsh/node_modules/@deepseek-ai/dsh/lib/bin.js');

/** Fetches the agents, unless an earlier run has finished doing so. */
export function installHosts() {
  const ready = path.join(HOSTS, 'ready');
  if (fs.existsSync(ready)) return;
  console.error(`Installing the agents into ${HOSTS}`);
  install(HOSTS, TOOLS, ['npm', 'install', '--no-audit', '--no-fund']);
  fs.mkdirSync(path.join(HOSTS, 'dsh'), { recursive: true });
  fs.writeFileSync(path.join(HOSTS, 'dsh/.pnpmfile.cjs'), PNPM_HOOKS);
  install(path.join(HOSTS, 'dsh'), DSH, ['pnpm', 'install', '--config.node-linker=hoisted', '--reporter=append-only']);
  fs.writeFileSync(ready, '');
}

function install(cwd, manifest, [program, ...args]) {
  fs.mkdirSync(cwd, { recursive: true });
  fs.writeFileSync(path.join(cwd, 'package.json'), JSON.stringify({ private: true, ...manifest }));
  execaSync(program, args, { cwd, env: { PATH: `${HOST_BIN}:${process.env.PATH}` } });
}
