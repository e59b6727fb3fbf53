import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type BuildOptions, build, transform } from 'esbuild';

/** An `import()` of a computed name stays one: `doctor` loads an ES module with it. */
const NAMED_IMPORT = /\bimport\(("[^"]+")\)/g;

/**
 * Bundles one program so that each `import()` in it loads a file of its own. CommonJS starts faster than ESM,
 * and esbuild splits only ESM, so the chunks are converted afterwards. Returns the name of the first.
 */
export async function buildChunks(entryPoint: string, options: BuildOptions): Promise<string> {
  const { banner, footer, ...bundling } = options;
  const { outputFiles, metafile } = await build({
    ...bundling,
    entryPoints: [entryPoint],
    format: 'esm',
    splitting: true,
    metafile: true,
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text.replace(NAMED_IMPORT, 'Promise.resolve().then(() => require($1))'), {
      format: 'cjs',
      target: options.target,
      minify: true,
      banner: banner?.js,
      // Plain values, where esbuild leaves two getters on each call between chunks.
      footer: `module.exports={...module.exports};${footer?.js ?? ''}`,
    });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  const first = Object.entries(metafile.outputs).find(
    ([, output]) => resolve(output.entryPoint ?? '') === resolve(entryPoint),
  );
  return basename(first?.[0] ?? '');
}
