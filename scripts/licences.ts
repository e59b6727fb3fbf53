import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^licen[cs]e/i;

const bundledPackages = new Set<string>();

/** Notes which packages go into a bundle, for `writeLicences`. */
export const noteBundledPackages: Plugin = {
  name: 'note-bundled-packages',
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
      for (const folder of inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? [])) bundledPackages.add(folder);
    });
  },
};

/** Call it when every bundle is built. */
export function writeLicences(file: string): void {
  const notices = [...new Set([...bundledPackages].map(noticeOf))].sort();
  const sections = ['The files in this folder include code from the following packages.', ...notices];
  writeFileSync(file, `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licence = readdirSync(folder).find((file) => LICENCE_FILE.test(file));
  if (!licence) throw new Error(`${name} is bundled, but has no licence file to ship with it`);
  return `${name} ${version} (${license})\n\n${readFileSync(join(folder, licence), 'utf8').trim()}`;
}
