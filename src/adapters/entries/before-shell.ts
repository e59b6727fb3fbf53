import { beforeShell } from '../handlers/before-shell.js';
import { HOOK_ADAPTERS } from '../hook-adapters.js';
import { runHook } from '../protocol.js';

runHook('before-shell', HOOK_ADAPTERS, beforeShell);
