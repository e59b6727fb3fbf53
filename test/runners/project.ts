import { classify } from '../../src/runners/classify.js';
import { locateChecks } from '../../src/runners/locate.js';
import { parseCommandLine } from '../../src/shell/parse.js';
import { makeSandbox } from '../support/sandbox.js';

export const packageJson = (scripts, more = {}) => JSON.stringify({ scripts, ...more });

/** A scratch project, and ways to ask what a command is in it. */
export function makeProject(files, { git = false } = {}) {
  const sandbox = makeSandbox({ files, git });
  const context = { cwd: sandbox.project };
  const check = (command) => locateChecks(parseCommandLine(command), context)[0]?.check;
  const steps = (command) => check(command)?.steps ?? [];
  const runners = (command) => steps(command).map(({ runner }) => runner);
  return { ...sandbox, check, steps, runners, classify: (...argv) => classify(argv, context) };
}
