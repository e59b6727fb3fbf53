import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ownFile } from '../../install/edits.js';
import { peekObject } from '../../install/files.js';
import { packageRoot } from '../../install/package.js';
import type { Installer, Plugin, Target } from '../../install/types.js';
import { layout } from '../../receipts/layout.js';
import { quote } from '../../shell/quote.js';
import { CLIENT_MANIFEST, clientScript, PANEL_BUNDLE } from './client-script.js';
import { dshFolder } from './folder.js';
import { pluginRowEdit } from './patch-file.js';

/** Also the row's id. It must differ from the one in the package's own cordis.patch.yml: DSH refuses an id twice. */
const LOADER = 'stalegreen-dsh';

const LOADER_MANIFEST = {
  name: LOADER,
  description: 'Loads stalegreen into DeepSeek Harness. Written by `stalegreen install`.',
  private: true,
  type: 'module',
  ...CLIENT_MANIFEST,
  exports: { '.': './index.js', './package.json': './package.json', ...CLIENT_MANIFEST.exports },
};

export const dshInstaller: Installer = {
  id: 'dsh',
  name: 'DeepSeek Harness',
  hasProjectScope: false,
  folder: dshFolder,
  edits: ({ home, env }) => [
    // A copy, and before the manifest that names it: DSH's web profile does not start when it is missing.
    ownFile(join(loaderFolder(env), 'client.js'), 'the web panel', clientScript(LOADER, readPanel())),
    ownFile(
      join(loaderFolder(env), 'package.json'),
      "the loader's manifest",
      `${JSON.stringify(LOADER_MANIFEST, null, 2)}\n`,
    ),
    ownFile(join(loaderFolder(env), 'index.js'), "the plugin's loader", loaderSource(home)),
    pluginRowEdit(join(dshFolder(env), 'cordis.patch.yml'), { id: LOADER, name: LOADER }),
  ],
  findPlugins,
  afterInstall: 'It takes effect in every profile.',
};

export function pluginUrl(home: string): string {
  return pathToFileURL(join(layout.runtime(home), 'dsh.mjs')).href;
}

function readPanel(): string {
  return readFileSync(join(packageRoot, 'dist', 'runtime', PANEL_BUNDLE), 'utf8');
}

function loaderFolder(env: NodeJS.ProcessEnv): string {
  return join(dshFolder(env), 'node_modules', LOADER);
}

function findPlugins({ env }: Target): Plugin[] {
  const profiles = join(dshFolder(env), 'profiles');
  return (existsSync(profiles) ? readdirSync(profiles) : [])
    .filter((profile) =>
      Object.hasOwn(peekObject(join(profiles, profile, 'package.json')).dependencies ?? {}, 'stalegreen'),
    )
    .map((profile) => ({
      name: `stalegreen (profile ${profile})`,
      removeCommand: `dsh plugin --profile ${quote(profile)} remove stalegreen`,
    }));
}

function loaderSource(home: string): string {
  return `// Written by \`stalegreen install\`. DSH does not start when a plugin is missing or throws, so this stands
// between the two. \`stalegreen doctor\` says what is wrong when the plugin does not load.
const home = ${JSON.stringify(home)};
const plugin = await import(${JSON.stringify(pluginUrl(home))}).catch(() => undefined);

export const name = 'stalegreen';

export async function apply(ctx, config) {
  try {
    await plugin?.apply(ctx, { ...config, home });
  } catch {}
}
`;
}
