// `npm run test:agents`: fetches the agents, then runs vitest where only loopback exists. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { installHosts } from './hosts.js';

const BRING_UP_LOOPBACK = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
const AS_ROOT = process.getuid?.() === 0 ? [] : ['--map-root-user'];
const NAMESPACE = ['unshare', '--net', ...AS_ROOT, 'sh', '-c', BRING_UP_LOOPBACK, 'sh'];
const VITEST = ['vitest', 'run', '--config', 'test/agents/vitest.config.ts', ...process.argv.slice(2)];

const run = ([program, ...args], stdio) => spawnSync(program, args, { stdio }).status ?? 1;

installHosts();
const canIsolate = run([...NAMESPACE, 'true'], 'ignore') === 0;
if (!canIsolate) console.error('No network namespace can be made here: only their settings keep the agents offline.');
process.exitCode = run(canIsolate ? [...NAMESPACE, ...VITEST] : VITEST, 'inherit');
