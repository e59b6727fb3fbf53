import { quoteAll } from '../../shell/quote.js';
import { hasFlag, isListed, parseArguments, valuesOf } from '../arguments.js';
import { type FoundFile, findUp } from '../files.js';
import { script, task } from './actions.js';
import type { Definition, TaskRunner } from './types.js';

const ENVIRONMENTS = '-e -s --session --sessions';
const IDLE = '-l -a --list --listenvs --list-sessions --notest --showconfig --install-only -h --help --version';
const INTERPRETER = /^(?:py|pypy)[\d.]*(?:-|$)/;

/** tox, and nox, whose sessions are Python code and so are known by name alone. */
export const TOX: TaskRunner = {
  triggers: true,
  expand(args, { files, directory }, program) {
    const parsed = parseArguments(args, `${ENVIRONMENTS} -c --conf -f -m -k -t --workdir --python`);
    if (hasFlag(parsed, IDLE) || isListed('list l config c devenv d quickstart exec', parsed.operands[0]))
      return undefined;
    const found = program === 'tox' ? findUp(files, directory, ['tox.ini']) : undefined;
    const chosen = valuesOf(parsed, ENVIRONMENTS).flatMap((list) => list.split(','));
    const listed = found ? settingOf(found.text, 'tox', /^env_?list\b/).join(',') : '';
    const defaults = listed
      .replace(/\{[^{}]*\}/g, '')
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean);
    const names = [chosen, defaults, ['py']].find((list) => list.length > 0) ?? [];
    // Environments that differ only in their Python run the same commands.
    return [...new Set(names.map((name) => (INTERPRETER.test(name) ? 'py' : name)))].map((name) =>
      task(program, name, found?.directory ?? directory, {
        call: name === 'py' ? program : `${program} ${program === 'tox' ? '-e' : '-s'} ${name}`,
        args: parsed.rest,
        presumed: name === 'py' ? 'test' : undefined,
        read: () => found && definition(found, name, parsed.rest),
      }),
    );
  },
};

function definition({ path, directory, text }: FoundFile, name: string, args: string[]): Definition {
  const own = settingOf(text, `testenv:${name}`, /^commands\b/);
  const lines = (own.length > 0 ? own : settingOf(text, 'testenv', /^commands\b/)).flatMap((line) => {
    // `lint: ruff check` runs only in environments with that factor.
    const [prefix = '', factors] = /^([\w,!-]+): /.exec(line) ?? [];
    return !factors || factors.split(',').some((factor) => name.split('-').includes(factor))
      ? line.slice(prefix.length)
      : [];
  });
  const actions = lines.map((line) => {
    const filled = line
      .replace(/\{posargs:?([^{}]*)\}/g, (_, fallback) => quoteAll(args) || fallback)
      .replace(/\{env_?python\}/g, 'python');
    return script(filled.replace(/^-\s*/, ''), directory, { ignoresFailure: line.startsWith('-') });
  });
  return { file: path, actions };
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
