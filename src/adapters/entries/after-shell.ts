import { afterShell } from '../handlers/after-shell.js';
import { HOOK_ADAPTERS } from '../hook-adapters.js';
import { runHook } from '../protocol.js';

runHook('after-shell', HOOK_ADAPTERS, afterShell);
