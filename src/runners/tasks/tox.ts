import { quoteAll } from '../../shell/quote.js';
import { hasFlag, isListed, parseArguments, valuesOf } from '../arguments.js';
import { type FoundFile, findUp } from '../files.js';
import { script, task } from './actions.js';
import type { Definition, TaskRunner } from './types.js';

const ENVIRONMENTS = '-e -s --session --sessions';
const IDLE = '-l -a --list --listenvs --list-sessions --notest --showconfig --install-only -h --help --version';
const OWN_COMMANDS = 'list l config c devenv d quickstart exec';
const ANY_PYTHON = 'py';
const INTERPRETER = /^(?:py|pypy)[\d.]*(?:-|$)/;

/** tox, and nox, whose sessions are Python code and so are known by name alone. */
export const TOX: TaskRunner = {
  triggers: true,
  expand(args, { files, directory }, program) {
    const parsed = parseArguments(args, `${ENVIRONMENTS} -c --conf -f -m -k -t --workdir --python`);
    if (hasFlag(parsed, IDLE) || isListed(OWN_COMMANDS, parsed.operands[0])) return undefined;
    const found = program === 'tox' ? findUp(files, directory, ['tox.ini']) : undefined;
    const chosen = valuesOf(parsed, ENVIRONMENTS).flatMap((list) => list.split(','));
    const names = chosen.length > 0 ? chosen : defaultEnvironments(found?.text ?? '');
    // Environments that differ only in their Python run the same commands.
    const distinct = new Set(names.map((name) => (INTERPRETER.test(name) ? ANY_PYTHON : name)));
    return [...distinct].map((name) => {
      const details = { args: parsed.rest, read: () => found && definition(found, name, parsed.rest) };
      const environment = task(`${program} -e`, name, found?.directory ?? directory, details);
      return name === ANY_PYTHON ? { ...environment, call: program, presumed: 'test' } : environment;
    });
  },
};

function defaultEnvironments(text: string): string[] {
  const list = settingOf(text, 'tox', /^env_?list\b/).join(',');
  const withoutVariants = list.replace(/\{[^{}]*\}/g, '');
  return withoutVariants.match(/[^\s,]+/g) ?? [ANY_PYTHON];
}

function definition({ path, directory, text }: FoundFile, name: string, args: string[]): Definition {
  const own = settingOf(text, `testenv:${name}`, /^commands\b/);
  const lines = own.length > 0 ? own : settingOf(text, 'testenv', /^commands\b/);
  const actions = lines
    .flatMap((line) => commandFor(name, line))
    .map((line) => {
      const filled = line
        .replace(/\{posargs:?([^{}]*)\}/g, (_, fallback) => quoteAll(args) || fallback)
        .replace(/\{env_?python\}/g, 'python');
      return script(filled.replace(/^-\s*/, ''), directory, { ignoresFailure: line.startsWith('-') });
    });
  return { file: path, actions };
}

/** `lint: ruff check` runs only in environments whose name has that part. */
function commandFor(environment: string, line: string): string[] {
  const [prefix, factors = ''] = /^([\w,!-]+): /.exec(line) ?? [];
  if (prefix === undefined) return [line];
  const applies = factors.split(',').some((factor) => environment.split('-').includes(factor));
  return applies ? [line.slice(prefix.length)] : [];
}

/** The lines of a setting in an INI file: the rest of its own line, and the indented ones below. */
function settingOf(text: string, section: string, key: RegExp): string[] {
  const lines: string[] = [];
  let inSection = false;
  let inSetting = false;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (/^\s*(?:[#;]|$)/.test(line)) continue;
    if (line.startsWith('[')) inSection = line.trim() === `[${section}]`;
    const continues = /^\s/.test(line);
    if (!continues) inSetting = inSection && key.test(line);
    if (inSetting) lines.push(line.slice(continues ? 0 : line.indexOf('=') + 1).trim());
  }
  return lines.filter(Boolean);
}
