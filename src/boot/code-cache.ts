import { accessSync, constants, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { quietly } from '../text/quietly.js';

/** Chunks end in a hash of their content, so a cache can never be paired with another version's code. */
const CHUNK = /-[A-Z\d]{8}\.cjs$/;

/** Compiling a hook's code takes longer than running it, so V8's result is kept beside each chunk. */
export function compileChunk(folder: string, chunk: string, require: NodeJS.Require): Script {
  const file = `${folder}/${chunk}`;
  const cachedData = readCache(file) ?? (writeCaches(folder, require) ? readCache(file) : undefined);
  return new Script(readFileSync(file, 'utf8'), { filename: file, cachedData });
}

/** For every chunk at once: the recorder may only ever run in a sandbox, where it cannot write its own. */
export function writeCaches(folder: string, require: NodeJS.Require): boolean {
  try {
    accessSync(folder, constants.W_OK);
    const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
    const files = readdirSync(folder).flatMap((name) => (CHUNK.test(name) ? `${folder}/${name}` : []));
    for (const file of files.filter((file) => !readCache(file))) {
      // Every function is compiled, not only those that one event happens to call.
      setFlagsFromString('--no-lazy');
      const script = new Script(readFileSync(file, 'utf8'), { filename: file });
      setFlagsFromString('--lazy');
      const draft = `${file}.${process.pid}.cache`;
      writeFileSync(draft, script.createCachedData(), { mode: 0o600 });
      renameSync(draft, cacheFile(file));
    }
    return true;
  } catch {
    return false;
  }
}

function readCache(file: string): Buffer | undefined {
  return quietly(() => readFileSync(cacheFile(file)));
}

function cacheFile(file: string): string {
  return `${file}.${process.version}-${process.arch}.cache`;
}
