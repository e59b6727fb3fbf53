import type { Reply } from '../../conversation/types.js';
import type { Installer, Target } from '../types.js';

/** A warning is worth knowing but needs no mending; only a problem fails the examination. */
export type Finding =
  | { level: 'ok' | 'warning'; topic: string; text: string }
  | { level: 'problem'; topic: string; text: string; fix: string };

/** How stalegreen gets into one agent on this machine, seen from one repository. */
export interface Installation {
  /** The user's scope, with the repository in `project` for those who need both. */
  target: Required<Target>;
  /** The scopes whose settings hold our hooks. */
  scopes: Target[];
  /** The agent's executable, if it is on the PATH. */
  program: string | undefined;
}

/** What only an adapter can find out about its agent. */
export interface AgentDoctor {
  installer: Installer;
  inspect?(installation: Installation): Promise<Finding[]>;
  /** Starts a conversation that goes through the installed hooks, but keeps all that they write on the stage. */
  rehearse(stage: Stage, installation: Installation): Actor | Promise<Actor>;
}

/** A throwaway home and repository for a self-test. */
export interface Stage {
  /** A STALEGREEN_HOME with a copy of the installed runtime. */
  home: string;
  project: string;
  env: NodeJS.ProcessEnv & { HOME: string };
  shell: string;
}

/** Plays the agent's part in a conversation. */
export interface Actor {
  run(command: string): unknown;
  /** `toAgent` is the block, if any. */
  say(message: string): Reply | Promise<Reply>;
  leave?(): void;
}
