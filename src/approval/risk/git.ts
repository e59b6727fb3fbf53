import { type Options, parseOptions, valuesOf } from './options.js';
import { resolvePath } from './paths.js';
import type { Call } from './types.js';

export interface GitCall {
  /** Those before the subcommand. */
  options: Options;
  subcommand: string;
  args: string[];
  directory: string;
}

const VALUED = '-C -c --git-dir --work-tree --namespace --config-env --attr-source';

export function parseGit(call: Call): GitCall {
  const options = parseOptions(call.args, VALUED, { stopAtOperand: true });
  const [subcommand = '', ...args] = options.operands;
  return { options, subcommand, args, directory: valuesOf(options, '-C').reduce(resolvePath, call.directory) };
}
