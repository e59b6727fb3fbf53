import { joinReplies } from '../../conversation/replies.js';
import type { Reply } from '../../conversation/types.js';
import { guarded } from './guard.js';
import type { Agent, Context } from './host.js';
import { notice, printForPerson } from './messages.js';

/**
 * What an agent has yet to be told about its runs. It goes beside the agent's next tool result, which stays as it
 * was. A message sent on its own would cost the model a further step.
 */
export class Notes {
  private readonly waiting = new WeakMap<Agent, Promise<Reply | undefined>[]>();

  constructor(ctx: Context, home: string) {
    ctx.on('tools/post-execute', async ({ agent }, _result, next) => {
      const decision = await next();
      const text = await guarded(home, 'notes', () => agent && this.take(agent));
      if (!text) return decision;
      return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), notice(text)] };
    });
  }

  add(agent: Agent, reply: Promise<Reply | undefined>): void {
    this.waiting.set(agent, [...(this.waiting.get(agent) ?? []), reply]);
  }

  /** Waits for the replies, passes on what is for the person, and returns what is for the agent. */
  async take(agent: Agent): Promise<string | undefined> {
    const waiting = this.waiting.get(agent) ?? [];
    this.waiting.delete(agent);
    const { toAgent, toPerson } = joinReplies((await Promise.all(waiting)).map((reply) => reply ?? {}));
    if (toPerson) printForPerson(toPerson);
    return toAgent;
  }
}
