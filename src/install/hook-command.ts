import { quote } from '../shell/quote.js';
import type { Target } from './types.js';

/** For files that a team shares, which may name no one's own folders. */
export const PORTABLE_HOME = '"${STALEGREEN_HOME:-$HOME/.stalegreen}"';

const SIGNATURE = '# stalegreen';

/**
 * Where the tool is missing this reads the payload all the same, which spares the agent a broken pipe. The path is in a
 * variable because on Windows an agent may put `bash` before any command that has `.sh` and then a space or a quote.
 */
const RUN_GLUE = 'glue=$1/runtime/hook.sh; if [ -r "$glue" ]; then . "$glue"; else cat >/dev/null; fi';

/** For an agent that runs hooks in sh. Sourcing the glue saves a process on every call. */
export function sourcingCommand(home: string, agent: string, hook: string): string {
  return `set -- ${home} ${agent} ${hook}; ${RUN_GLUE} ${SIGNATURE} ${hook}`;
}

/** For an agent that runs hooks in the user's own shell, which may be fish. */
export function anyShellCommand(home: string, agent: string, hook: string): string {
  if (home === PORTABLE_HOME) return `sh -c 'set -- ${home} ${agent} ${hook}; ${RUN_GLUE}' ${SIGNATURE} ${hook}`;
  return `sh -c '${RUN_GLUE}' sh ${home} ${agent} ${hook} ${SIGNATURE} ${hook}`;
}

/** The name of the hook that a command of ours runs; `undefined` for anyone else's command. */
export function hookNameOf(command: unknown): string | undefined {
  if (typeof command !== 'string' || !command.includes('runtime/hook.sh')) return undefined;
  return command.split(` ${SIGNATURE} `)[1];
}

/** STALEGREEN_HOME as one word of a command. */
export function homeWord({ home, project }: Target, platform = process.platform): string {
  return project ? PORTABLE_HOME : quote(shellPath(home, platform));
}

/** Git Bash takes `C:/Users/x` wherever a path may stand, and so does Node. */
export function shellPath(path: string, platform = process.platform): string {
  return platform === 'win32' ? path.replaceAll('\\', '/') : path;
}
