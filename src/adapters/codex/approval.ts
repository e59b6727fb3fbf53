import type { Operation } from '../../approval/types.js';
import { layout } from '../../receipts/layout.js';
import type { ApprovalAdapter } from '../approval-types.js';
import { required } from '../protocol.js';
import { filesOfPatch } from './patch.js';
import { preludePrefix } from './prefix.js';
import { promptingRule } from './prompt-rules.js';

/** A question, and a request to widen the sandbox for the calls to come. */
const FOR_THE_PERSON = ['request_user_input', 'request_permissions'];

export const codexApprovals: ApprovalAdapter = {
  action({ payload, caller: { cwd, home } }) {
    const tool = required(payload, 'tool_name');
    if (FOR_THE_PERSON.includes(tool)) return undefined;
    // A request does not say whether it is an escalation, and nearly all of them are.
    return { tool, cwd, leavesSandbox: true, ...operation(tool, payload.tool_input, home) };
  },
  objection({ caller }, subject) {
    const rule = promptingRule(subject, caller.project);
    return rule && `your Codex rules ask about ${rule}`;
  },
  besidePrompt: (systemMessage) => ({ systemMessage }),
  canAskBeforeDispatch: false,
};

function operation(tool: string, input: unknown, home: string): Operation {
  if (tool === 'Bash') return { kind: 'shell', command: withoutOwnPrelude(required(input, 'command'), home) };
  if (tool !== 'apply_patch') return { kind: 'other', input };
  return { kind: 'edit', paths: filesOfPatch(required(input, 'command')).map(({ path }) => path) };
}

/** Stricter than `withoutPrelude`: any other file of that name is code that the policy has to see. */
function withoutOwnPrelude(command: string, home: string): string {
  const prefix = preludePrefix(layout.prelude(home));
  return prefix && command.startsWith(prefix) ? withoutOwnPrelude(command.slice(prefix.length), home) : command;
}
