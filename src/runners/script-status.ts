import type { SimpleCommand } from '../shell/types.js';
import type { Script } from './tasks/types.js';

/** What a script's exit status of 0 says about a command in it: that it passed, nothing, or that it passed if it ran. */
export type Standing = 'counts' | 'hidden' | 'conditional';

const BRANCHES = /(?:^|[\s;])(?:if|case|while|until|for)\s/;
const ERREXIT = /\bset +-(?:[a-z]*e|o +errexit)/;
const EXITS_WITH_FAILURE = /\bexit +(?!0\b)\S/;

/** The parser proves what it can; this reads the ways in which scripts check a status by hand. */
export function standingIn(script: Script): (site: SimpleCommand, next: SimpleCommand | undefined) => Standing {
  const { text } = script;
  const hasBranches = BRANCHES.test(text);
  const stopsOnError = script.errexit || ERREXIT.test(text);
  const canFail = EXITS_WITH_FAILURE.test(text);
  const seesPipes = script.pipefail || /pipefail|PIPESTATUS/.test(text);

  return (site, next) => {
    if (site.decisive) return 'counts';
    const isShruggedOff =
      /^(?:true|:|echo)$/.test(next?.words[0]?.value ?? '') && !canFail && text.includes(`${site.source} ||`);
    if ((site.piped && !seesPipes) || isShruggedOff || text.includes(`${site.source} || true`)) return 'hidden';
    const isInspected = next?.source.includes('$?') || text.includes(`if ! ${site.source}`);
    if (site.certain && canFail && isInspected) return 'counts';
    const mayBeChecked = site.definedIn !== undefined || stopsOnError || (canFail && (hasBranches || site.piped));
    return mayBeChecked || (hasBranches && !site.certain) ? 'conditional' : 'hidden';
  };
}
