import { isRecord } from '../../config/validate.js';
import type { ApprovalAdapter } from '../approval-types.js';
import { editsFile, operationOf, readsFile, searchesFiles, type ToolReader } from '../file-tools.js';
import { required, textAt } from '../protocol.js';
import { matchingRule } from './permission-rules.js';

/** Their prompt is the tool itself: an approval would answer in the person's place. */
const FOR_THE_PERSON = ['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode', 'Config'];
const SHELL_TOOLS = ['Bash', 'PowerShell'];

const FILE_TOOLS: Record<string, ToolReader> = {
  Read: readsFile('file_path'),
  NotebookRead: readsFile('notebook_path'),
  LS: readsFile('path'),
  LSP: readsFile('filePath'),
  Grep: searchesFiles('glob'),
  Glob: searchesFiles('pattern'),
  Edit: editsFile('file_path'),
  MultiEdit: editsFile('file_path'),
  Write: editsFile('file_path'),
  NotebookEdit: editsFile('notebook_path'),
};

export const claudeApprovals: ApprovalAdapter = {
  action({ payload, caller: { cwd, home }, adapter }) {
    const [tool, input] = [required(payload, 'tool_name'), payload.tool_input];
    if (FOR_THE_PERSON.includes(tool)) return undefined;
    const call = { tool, cwd, leavesSandbox: isRecord(input) && Boolean(input.dangerouslyDisableSandbox) };
    // Monitor can also watch a socket. For the others a missing command is a fault.
    if (SHELL_TOOLS.includes(tool) || (tool === 'Monitor' && textAt(input, 'command') !== undefined))
      return { ...call, kind: 'shell', command: adapter.command(payload, home), isForeign: tool === 'PowerShell' };
    return { ...call, ...operationOf(FILE_TOOLS, tool, input) };
  },
  objection({ payload, caller }, subject) {
    if (payload.permission_mode === 'plan' && subject.risk !== 'read-only') return 'Claude Code is in plan mode';
    const rule = matchingRule(subject, caller.project);
    return rule && `your Claude Code settings have the rule ${rule}`;
  },
  // Given the input back, it checks its ask rules again, also those of `--settings`, which cannot be read from here.
  withApproval: ({ payload }) => ({ updatedInput: payload.tool_input }),
  // Its prompt shows nothing that a hook says, so the terminal is asked for a notification (OSC 9) as well.
  besidePrompt: (text) => ({ systemMessage: text, terminalSequence: `\u001b]9;${text}\u0007` }),
  canAskBeforeDispatch: true,
};
