import { claudeHooks } from './claude/hooks.js';
import { codexHooks } from './codex/hooks.js';
import type { HookAdapter } from './protocol.js';

export const HOOK_ADAPTERS: Record<string, HookAdapter> = { claude: claudeHooks, codex: codexHooks };
