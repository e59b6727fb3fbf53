import type { Command } from 'commander';
import { registerExplain } from './explain.js';
import { registerLog } from './log.js';
import { registerRules } from './rules.js';
import { registerSettings } from './settings.js';
import { registerStatus } from './status.js';

export function register(program: Command): void {
  const approve = program.command('approve').description('decide what an agent may do without asking; off by default');
  for (const add of [registerSettings, registerStatus, registerExplain, registerRules, registerLog]) add(approve);
}
