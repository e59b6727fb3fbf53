import type { Reply } from './types.js';

export function joinReplies(replies: Reply[]): Reply {
  const join = (audience: keyof Reply): string | undefined =>
    replies.flatMap((reply) => reply[audience] || []).join('\n') || undefined;
  return { toAgent: join('toAgent'), toPerson: join('toPerson') };
}
