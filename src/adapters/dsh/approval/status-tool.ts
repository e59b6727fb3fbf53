import type { Services } from '../host.js';
import type { Plugin } from '../types.js';
import { otherPreset } from './preset.js';
import { statusIn } from './rpc.js';
import type { ModeSwitch } from './switch.js';

/** Returns the function that withdraws it. */
export function registerStatusTool(plugin: Plugin, tools: Services['tools'], modes: ModeSwitch): () => void {
  return tools.register({
    name: 'approval_policy_status',
    description:
      'Show how requests for permission are answered here: the approval mode, the number of rules, and counts of ' +
      'recent decisions. Changes nothing.',
    parameters: { type: 'object', properties: {} },
    output: {
      schema: { type: 'object' },
      render: (_input, status) => [{ type: 'text', text: JSON.stringify(status) }],
    },
    async execute(_input, { agent }) {
      const status = await statusIn(plugin, modes, agent?.session.header.cwd);
      const keptBy = agent && otherPreset(plugin.ctx.get('permissionPresets'), agent.session);
      return { ...status, answersRequests: status.mode !== 'off' && !keptBy };
    },
  });
}
