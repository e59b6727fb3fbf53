import type { Agent, Context, Job } from './host.js';
import { isShellIdle } from './terminal.js';

interface Followed {
  owner: Agent;
  command: string;
  onEnd(job: Job): void;
}

const UNFINISHED = new Set(['running', 'stopping']);

/** The calls with a check that were answered before they ended: background jobs, and some in a persistent shell. */
export class Jobs {
  private readonly followed = new Map<string, Followed>();
  private readonly inShell = new WeakMap<Agent, string[]>();

  constructor(private readonly ctx: Context) {
    ctx.inject(['jobs'], ({ jobs }) => jobs.onJobDone((job) => this.end(job)));
  }

  follow(id: string, followed: Followed): void {
    this.followed.set(id, followed);
    const jobs = this.ctx.get('jobs');
    // The label is the text that ran. The model would read our prelude in it, and might copy that.
    const record = jobs?.store?.get(id);
    if (record) record.label = followed.command;
    const job = jobs?.get(id, followed.owner);
    if (job && !UNFINISHED.has(job.status)) this.end(job);
  }

  /** Nothing announces the end of such a command. It is over once the shell is idle. */
  followInShell(owner: Agent, command: string): void {
    this.inShell.set(owner, [...(this.inShell.get(owner) ?? []), command]);
  }

  runningCommands(agent: Agent): string[] {
    if (this.inShell.has(agent) && isShellIdle(this.ctx, agent)) this.inShell.delete(agent);
    const jobs = [...this.followed.values()].filter(({ owner }) => owner === agent);
    return [...jobs.map(({ command }) => command), ...(this.inShell.get(agent) ?? [])];
  }

  private end(job: Job): void {
    const followed = this.followed.get(job.id);
    this.followed.delete(job.id);
    followed?.onEnd(job);
  }
}
