import type { Model, ReviewerSettings, Tokens } from '../../../approval/types.js';
import type { ApprovalRequest, Context } from '../host.js';
import { notice } from '../messages.js';

/** One call through DSH's own model service, to the conversation's provider. */
export function hostModel(ctx: Context, request: ApprovalRequest, reviewer: ReviewerSettings | undefined): Model {
  return async ({ system, user, maxTokens }, deadline) => {
    const [llm, route] = [ctx.get('llm'), request.agent.session.requestHeader?.()?.config];
    if (!llm || !route) throw new Error('this conversation has no model');
    const { provider } = route;
    const model = (reviewer?.api === 'host' && reviewer.model) || route.model;
    const signal = request.signal ? AbortSignal.any([deadline, request.signal]) : deadline;
    // Thinking would use up the tokens, but a model that cannot think refuses to be told not to.
    const { reasoning } = await llm.resolveModelInfo(provider, model, signal);
    const reasoningEffort = reasoning?.efforts.find(({ id }) => id === 'off')?.id;

    let text = '';
    let tokens: Tokens | undefined;
    const messages = [notice(user)];
    for await (const chunk of llm.stream({ provider, model, system, messages, maxTokens, reasoningEffort, signal })) {
      if (chunk.type === 'text-delta') text += chunk.text;
      if (chunk.type === 'usage') {
        const { inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, outputTokens } = chunk.usage;
        tokens = { input: inputTokens + cacheReadTokens + cacheWriteTokens, output: outputTokens };
      }
      if (chunk.type === 'finish' && chunk.reason.kind !== 'stop')
        throw new Error(chunk.reason.failure?.message ?? `the answer ended with ${chunk.reason.kind}`);
    }
    return { text, tokens };
  };
}
