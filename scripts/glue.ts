import { readFileSync } from 'node:fs';
import manifest from '../package.json' with { type: 'json' };
import { LIMITS } from '../src/config/limits.js';
import { TRIGGERS } from '../src/runners/triggers.js';

/** Past this, reading a payload in sh takes longer than starting Node. */
const PREFILTER_BYTES = 24 * 1024;
/** After these the next word is still a command's first. */
const KEYWORDS = ['!', '{', 'do', 'elif', 'else', 'if', 'then', 'until', 'while'];
/** An assignment or a redirect before the program: how many words it takes is not worth finding out. */
const PREFIXES = ['[A-Za-z_]*=*', '[\\<\\>]*', '[0-9][\\<\\>]*'];

/** The text of hook.sh, with a prefilter made from the runner tables. */
export function generateGlue(): string {
  const programs = Object.entries(TRIGGERS.programs);
  const conditional = programs.filter((entry): entry is [string, string[]] => entry[1] !== true);
  const always = programs.filter(([, followers]) => followers === true).map(([program]) => program);
  const prefilter = fill('prefilter.sh', {
    PREFILTER_BYTES: String(PREFILTER_BYTES),
    KEYWORDS: anyOf(KEYWORDS.flatMap((keyword) => [keyword, `[nt]${keyword}`])),
    FOLLOWERS: conditional
      .map(([program, followers]) => `    ${anyOf([program])}) case $1 in ${anyOf(followers)}) return 0 ;; esac ;;`)
      .join('\n'),
    ALWAYS: anyOf(['*/*', ...TRIGGERS.scriptSuffixes.map((suffix) => `*${suffix}`), ...always]),
    PROGRAMS: anyOf(conditional.map(([program]) => program)),
    LAUNCHERS: [anyOf([...TRIGGERS.launchers, 'time']), ...PREFIXES].join('|'),
  });
  return fill('hook.sh', {
    PAYLOAD_BYTES: String(LIMITS.payloadBytes),
    PREFILTER: prefilter,
    PREFILTER_BYTES: String(PREFILTER_BYTES),
    VERSION: manifest.version,
  });
}

function fill(template: string, values: Record<string, string>): string {
  const text = readFileSync(new URL(`../src/adapters/glue/${template}`, import.meta.url), 'utf8');
  return text.replace(/%([A-Z_]+)%/g, (placeholder, name: string) => values[name] ?? placeholder).trimEnd();
}

/** A `case` pattern. Globs stay globs; whatever else means something to sh is escaped. */
function anyOf(globs: string[]): string {
  return [...new Set(globs)].map((glob) => glob.replace(/[^\w*?[\]!./:=@+-]/g, '\\$&')).join('|');
}
