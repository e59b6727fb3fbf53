// Each program of the runtime is this file, built with the name of its first chunk. With none, it only fills the caches.
import { compileChunk, writeCaches } from './code-cache.js';

declare const FIRST_CHUNK: string;

const loaded = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let chunk = loaded.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    loaded.set(name, chunk);
    compileChunk(__dirname, name.slice(2), require).runInThisContext()(chunk, load);
  }
  return chunk.exports;
}

if (FIRST_CHUNK) load(`./${FIRST_CHUNK}`);
else writeCaches(__dirname, require);
