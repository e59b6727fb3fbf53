import { basename, join } from 'node:path';
import type { Subject } from '../../approval/types.js';
import { readText } from '../../receipts/files.js';
import { tryParse } from '../../text/quietly.js';
import { codexFolder, MANAGED_CODEX_FOLDER } from './folder.js';
import { ancestors, rulesFilesIn, stringOf, TOKEN } from './rules.js';

/** Each word of a command, or its alternatives. */
type Pattern = (string | string[])[];

const CALL = /\bprefix_rule\s*\(/;
const DECISION = /\bdecision\s*=\s*("\w*"|)/;
/** A list that may hold lists, written out in full. */
const PATTERN = /(?:^|\bpattern\s*=)\s*(\[(?:[^[\]]|\[[^[\]]*\])*\])\s*[,)]/;
/** Written as escapes within a string, these cannot pass for the syntax around it. */
const SYNTAX = /[[\]()=,]/g;
const SHELLS = ['bash', 'zsh', 'sh'];

/**
 * A `prompt` or `forbidden` rule that may apply to the command: a hook's approval would override the first kind.
 * Rules are Starlark, which is not run here, so one whose pattern is computed applies to everything.
 */
export function promptingRule({ action, commands }: Subject, project: string): string | undefined {
  if (action.kind !== 'shell') return undefined;
  const scripts = SHELLS.flatMap((shell) => ['-c', '-lc'].map((flag) => [shell, flag, action.command]));
  const argvs = [...commands.map(({ argv }) => argv), ...scripts];
  const projectFolders = ancestors(project).map((folder) => join(folder, '.codex'));
  const folders = [codexFolder(process.env), MANAGED_CODEX_FOLDER, ...projectFolders];
  for (const pattern of folders.flatMap((folder) => rulesFilesIn(join(folder, 'rules'))).flatMap(guardedPatterns)) {
    if (!pattern) return 'commands that only Codex can work out';
    if (argvs.some((argv) => startsWith(argv, pattern))) return JSON.stringify(pattern);
  }
  return requiredByAdministrator(commands.map(({ argv }) => basename(argv[0] ?? '')));
}

function guardedPatterns(source: string): (Pattern | undefined)[] {
  const text = source.replace(TOKEN, (_, raw?: string, cooked?: string) => asJson(stringOf(raw, cooked)));
  const [, ...calls] = text.split(CALL);
  return calls.filter(isGuarding).map((call) => {
    const pattern = tryParse((PATTERN.exec(call)?.[1] ?? '').replace(/,\s*\]/g, ']'));
    return Array.isArray(pattern) ? pattern : undefined;
  });
}

/** A rule allows unless it says otherwise, by keyword or by position. */
function isGuarding(call: string): boolean {
  const decision = DECISION.exec(call)?.[1];
  return decision === undefined ? /"(?:prompt|forbidden)"|\*\*/.test(call) : decision !== '"allow"';
}

function asJson(text: string | undefined): string {
  if (text === undefined) return '';
  return JSON.stringify(text).replace(SYNTAX, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
}

function startsWith(argv: string[], pattern: Pattern): boolean {
  return pattern.every((choices, index) => {
    const word = argv[index] ?? '';
    return [choices].flat().some((choice) => (index === 0 ? basename(choice) === basename(word) : choice === word));
  });
}

/** Its rules can only prompt or forbid, so it is enough that they name one of the programs. */
function requiredByAdministrator(programs: string[]): string | undefined {
  const requirements = readText(join(MANAGED_CODEX_FOLDER, 'requirements.toml')) ?? '';
  if (!requirements.includes('prefix_rules')) return undefined;
  const named = [...requirements.matchAll(TOKEN)].map(([, raw, cooked]) => basename(stringOf(raw, cooked) ?? ''));
  return programs.find((program) => program !== '' && named.includes(program));
}
