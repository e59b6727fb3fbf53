import type { Installer } from '../install/types.js';
import { claudeInstaller } from './claude/install.js';
import { codexInstaller } from './codex/install.js';
import { dshInstaller } from './dsh/install.js';

export const INSTALLERS: Installer[] = [claudeInstaller, codexInstaller, dshInstaller];
