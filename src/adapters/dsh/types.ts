import type { Core } from './core.js';
import type { Context } from './host.js';
import type { Jobs } from './jobs.js';
import type { Notes } from './notes.js';

/** What the listeners share. */
export interface Plugin {
  ctx: Context;
  /** STALEGREEN_HOME. */
  home: string;
  core: Core;
  notes: Notes;
  jobs: Jobs;
}

export interface WorkerSetup {
  home: string;
  /** The plugin came through `dsh plugin add`, which copies nothing to the home. */
  needsRuntime: boolean;
}

export interface WorkerRequest {
  id: number;
  operation: string;
  args: unknown[];
}

export interface WorkerAnswer {
  id: number;
  value: unknown;
}

/** A call of one of DSH's shell tools. */
export interface ShellRequest {
  command: string;
  workdir?: string;
  /** `persistent`: one bash that lives on between calls. `powershell` can only be observed. */
  shell: 'fresh' | 'persistent' | 'powershell';
}
