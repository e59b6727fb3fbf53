import { createRequire } from 'node:module';

// Each of these takes longer to load than a warm snapshot takes to run, and a warm snapshot needs neither.
export const loadChildProcess = (): typeof import('node:child_process') => load('node:child_process');
export const loadCrypto = (): typeof import('node:crypto') => load('node:crypto');

let requireBuiltin: NodeJS.Require | undefined;

function load<Module>(name: string): Module {
  requireBuiltin ??= createRequire(process.execPath);
  return requireBuiltin(name);
}
