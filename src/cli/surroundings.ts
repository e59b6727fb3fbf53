import { sandboxFolders } from '../adapters/claude/hooks.js';
import { stalegreenHome } from '../config/home.js';
import { loadConfig } from '../config/load.js';
import type { Config } from '../config/types.js';
import { collectSpools, spoolFolders } from '../receipts/spool.js';
import type { Receipt } from '../receipts/types.js';
import { findWorkTree } from '../tree/git-layout.js';
import { UserError } from './errors.js';

/** Where a command was started. */
export interface Surroundings {
  home: string;
  workTree: string;
  config: Config;
  spools: string[];
  /** Runs that are not in the store, such as the running. */
  unstored: Receipt[];
}

/** Also moves to the store the runs that ended after their agent had gone. */
export function lookAround(directory = process.cwd()): Surroundings {
  const home = stalegreenHome();
  const { config, problems } = loadConfig(home, directory);
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  const workTree = findWorkTree(directory);
  const spools = spoolFolders(home, workTree, sandboxFolders(process.env));
  return { home, workTree, config, spools, unstored: collectSpools(home, spools) };
}
