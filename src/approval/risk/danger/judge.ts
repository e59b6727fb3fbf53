import { LIMITS } from '../../../config/limits.js';
import { oneLine } from '../../../text/plain.js';
import { redactSecrets } from '../../../text/secrets.js';
import { mayStartWith, names } from '../options.js';
import type { Trace } from '../trace/scope.js';
import type { Call, Surroundings } from '../types.js';
import { DOWNLOADED, withWildcards } from '../unknown.js';
import { FILE_RULES, overwriteRule, type Rule } from './files.js';
import { gitRule } from './git.js';
import { SYSTEM_RULES } from './system.js';

const RUNS_DOWNLOAD = 'runs code straight from the network';
const RULES = new Map<string, Rule>([...FILE_RULES, ...SYSTEM_RULES, ['git', gitRule]]);
/** `mkfs.ext4`, `newfs_apfs` and `git-reset` go by their family's rule. */
const MEMBER_SUFFIX = /(?<=^mkfs|^newfs)[._].*|(?<=^git)-.*/;

/** Why a line is dangerous, if it is. */
export function findDanger(trace: Trace, surroundings: Surroundings, prefixes: readonly string[]): string | undefined {
  if (trace.forkBomb) return 'it is a fork bomb: it keeps starting copies of itself';
  if (trace.downloadRunBy) return describe(trace.downloadRunBy, RUNS_DOWNLOAD);
  for (const call of trace.calls) {
    const rule = RULES.get(call.program.toLowerCase().replace(MEMBER_SUFFIX, ''));
    const harm = rule?.(call, surroundings) ?? overwriteRule(call, surroundings) ?? listedHarm(call, prefixes);
    if (harm) return describe(call, harm);
    if (call.argv[0]?.startsWith(DOWNLOADED)) return `it ${RUNS_DOWNLOAD}`;
  }
  return undefined;
}

export function describe({ source }: Call, predicate: string): string {
  return `\`${excerpt(source, 80)}\` ${excerpt(predicate, 200)}`;
}

/** Leaves no part of a word, in which a secret could no longer be recognised. */
function excerpt(text: string, length: number): string {
  const line = oneLine(redactSecrets(withWildcards(text.slice(0, LIMITS.reviewedText))));
  return line.length > length ? `${line.slice(0, line.lastIndexOf(' ', length - 2) + 1)}…` : line;
}

function listedHarm({ argv }: Call, prefixes: readonly string[]): string | undefined {
  const listed = prefixes.find((prefix) => mayStartWith(argv, names(prefix)));
  return listed && `is listed as dangerous (${listed})`;
}
