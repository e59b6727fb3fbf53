import { hasFlag, isListed, parseArguments, type WordList, wordsOf } from '../arguments.js';
import { type FoundFile, findUp } from '../files.js';
import { asList, asText, dig, readJson } from '../formats/data.js';
import { readToml } from '../formats/toml.js';
import { scriptWith, task } from './actions.js';
import type { Action, Place, Task, TaskRunner } from './types.js';

/** A runner whose tasks are a plain table of names and commands, or are code and so known by name alone. */
interface Listing {
  /** The subcommand that runs a task. */
  run?: WordList;
  /** Set if the subcommand may be left out: the runner's own commands, which are then no tasks. */
  ownCommands?: WordList;
  file?: string;
  /** The keys that lead to the table of tasks. */
  path?: string[];
  /** Every operand is a task, and not only the first. */
  takesMany?: true;
  /** What runs when no task is named. */
  defaultTask?: string;
}

interface TaskList extends FoundFile {
  runner: string;
  entries: unknown;
}

const COMPOSER_COMMANDS =
  'about audit config create-project diagnose dump-autoload dumpautoload exec global i info init install list outdated ' +
  'remove require search self-update show status u update validate why check-platform-reqs';
const BY_NAME: Listing = { ownCommands: '', takesMany: true };

const LISTINGS: Record<string, Listing> = {
  composer: { run: 'run run-script', ownCommands: COMPOSER_COMMANDS, file: 'composer.json', path: ['scripts'] },
  deno: { run: 'task', file: 'deno.json', path: ['tasks'] },
  pdm: { run: 'run', file: 'pyproject.toml', path: ['tool', 'pdm', 'scripts'] },
  hatch: { run: 'run', file: 'pyproject.toml', path: ['tool', 'hatch', 'envs', 'default', 'scripts'] },
  poe: { ownCommands: '', file: 'pyproject.toml', path: ['tool', 'poe', 'tasks'] },
  pixi: { run: 'run', file: 'pixi.toml', path: ['tasks'] },
  cargo: { run: 'make xtask' },
  melos: { run: 'run', ownCommands: 'bootstrap bs exec list' },
  moon: { run: 'run' },
  rush: { ownCommands: 'add check' },
  rake: { ...BY_NAME, defaultTask: 'test' },
  invoke: BY_NAME,
  mage: BY_NAME,
  gulp: BY_NAME,
  grunt: BY_NAME,
};

export const LISTED_RUNNERS: Record<string, TaskRunner> = Object.fromEntries(
  Object.entries(LISTINGS).map(([program, listing]) => [program, toRunner(listing)]),
);

function toRunner(listing: Listing): TaskRunner {
  return {
    triggers: listing.ownCommands === undefined ? wordsOf(listing.run) : true,
    expand: (args, place, program) => requestedTasks(program, args, listing, place),
  };
}

function requestedTasks(program: string, args: string[], listing: Listing, place: Place): Task[] | undefined {
  const { run, ownCommands, takesMany, defaultTask } = listing;
  const hasRun = isListed(run, args[0]);
  const parsed = parseArguments(args.slice(hasRun ? 1 : 0), '-e --environment -f -d', 0);
  const [name = defaultTask, ...rest] = parsed.rest;
  if (!name || hasFlag(parsed, '-T --tasks -l --list -h --help -V --version')) return undefined;
  if (!hasRun && (ownCommands === undefined || isListed(ownCommands, name))) return undefined;

  const runner = hasRun ? `${program} ${args[0]}` : program;
  const namesTasks = takesMany && !rest.some((word) => word.startsWith('-'));
  const isTask = (word: string) => namesTasks && /^[\w:-]+$/.test(word);
  const forwarded = rest.filter((word) => word !== '--' && !isTask(word));
  const list = readList(runner, listing, place);
  const mayBeProgram = listing.file !== undefined;
  return [name, ...rest.filter(isTask)].map((each) =>
    list ? listedTask(each, forwarded, list) : task(runner, each, place.directory, { args: forwarded, mayBeProgram }),
  );
}

function readList(runner: string, { file, path = [] }: Listing, { files, directory }: Place): TaskList | undefined {
  const found = file === undefined ? undefined : findUp(files, directory, [file]);
  if (!found) return undefined;
  const content = found.path.endsWith('.toml') ? readToml(found.text) : readJson(found.text);
  return { ...found, runner, entries: dig(content, ...path) };
}

function listedTask(name: string, args: string[], list: TaskList): Task {
  const entry = dig(list.entries, name);
  const toAction = (command: string): Action => {
    // Composer writes `@lint` for another script, and `@php` for PHP itself.
    const text = command.replace(/^@/, '');
    if (text !== name && dig(list.entries, text) !== undefined) return listedTask(text, args, list);
    const filled = text.replace(/\{args:?([^{}]*)\}/g, (_, fallback) => (args.length > 0 ? '' : fallback));
    return scriptWith(filled, args, list.directory);
  };
  const read = () => (entry === undefined ? undefined : { file: list.path, actions: commandsOf(entry).map(toAction) });
  return task(list.runner, name, list.directory, { args, read, mayBeProgram: true });
}

/** Each runner has its own keys for a list of commands, and for the text of one. */
function commandsOf(entry: unknown): string[] {
  const commands = dig(entry, 'sequence') ?? dig(entry, 'composite') ?? dig(entry, 'command') ?? entry;
  return [...asList(dig(entry, 'depends-on')), ...asList(commands)].flatMap(
    (command) => asText(dig(command, 'cmd') ?? dig(command, 'shell') ?? dig(command, 'ref') ?? command) ?? [],
  );
}
