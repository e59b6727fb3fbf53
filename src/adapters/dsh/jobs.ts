import type { Agent, Context, Job } from './host.js';

interface Followed {
  owner: Agent;
  command: string;
  onEnd(job: Job): void;
}

const UNFINISHED = new Set(['running', 'stopping']);

/** The background jobs that hold a check. */
export class Jobs {
  private readonly followed = new Map<string, Followed>();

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

  runningCommands(agent: Agent): string[] {
    return [...this.followed.values()].filter(({ owner }) => owner === agent).map(({ command }) => command);
  }

  private end(job: Job): void {
    const followed = this.followed.get(job.id);
    this.followed.delete(job.id);
    followed?.onEnd(job);
  }
}
