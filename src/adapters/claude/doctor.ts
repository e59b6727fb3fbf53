import { editCommand, problem } from '../../install/doctor/findings.js';
import { findRivalHooks } from '../../install/doctor/rivals.js';
import { stagedCommands } from '../../install/doctor/self-test.js';
import type { AgentDoctor, Finding } from '../../install/doctor/types.js';
import { peekObject } from '../../install/files.js';
import { PORTABLE_HOME, sourcingCommand } from '../../install/hook-command.js';
import { claudeInstaller, settingsFile, settingsFiles } from './install.js';
import { Rehearsal } from './rehearsal.js';

export const claudeDoctor: AgentDoctor = {
  installer: claudeInstaller,
  async inspect({ target }) {
    const files = settingsFiles(target);
    return [...findOffSwitch(files), ...findRivalHooks(files, target)];
  },
  rehearse(stage, { scopes: [scope] }) {
    const pluginCommand = (hook: string) => sourcingCommand(PORTABLE_HOME, 'claude', hook);
    return new Rehearsal({
      ...stage,
      hookCommand: scope ? stagedCommands(settingsFile(scope), scope, stage) : pluginCommand,
    });
  },
};

function findOffSwitch(files: string[]): Finding[] {
  const deciding = files.findLast((file) => peekObject(file).disableAllHooks !== undefined);
  if (!deciding || peekObject(deciding).disableAllHooks !== true) return [];
  return [problem('hooks', `"disableAllHooks" in ${deciding} switches them off`, editCommand(deciding))];
}
