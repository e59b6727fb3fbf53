import type { Action, Operation } from '../../../approval/types.js';
import { editsFile, operationOf, readsFile, searchesFiles, type ToolReader } from '../../file-tools.js';
import { textAt } from '../../protocol.js';
import type { Agent, Execution } from '../host.js';
import { directoryOf, shellRequest } from '../shell-calls.js';
import type { Plugin } from '../types.js';

const FILE_TOOLS: Record<string, ToolReader> = {
  read: readsFile('file_path'),
  read_image: readsFile('file_path'),
  grep: searchesFiles('include'),
  glob: searchesFiles('pattern'),
  write: editsFile('file_path'),
  edit: editsFile('file_path'),
  str_replace_editor: (input) => (textAt(input, 'command') === 'view' ? readsFile : editsFile)('path')(input),
};

export function actionOf(plugin: Plugin, execution: Execution, agent: Agent): Action {
  const { name: tool, arguments: input } = execution;
  const request = shellRequest(plugin, execution, agent);
  const operation: Operation = request
    ? { kind: 'shell', command: request.command, isForeign: request.shell === 'powershell' }
    : operationOf(FILE_TOOLS, tool, input);
  const leavesSandbox = textAt(input, 'sandbox_permissions') !== undefined;
  return { tool, cwd: directoryOf(agent, request), leavesSandbox, ...operation };
}
