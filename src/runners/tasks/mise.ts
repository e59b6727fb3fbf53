import { posix } from 'node:path';
import { hasFlag, isListed, parseArguments } from '../arguments.js';
import { type Files, findUp, within } from '../files.js';
import { asList, asTable, asText, asTexts, dig, type Table } from '../formats/data.js';
import { readToml } from '../formats/toml.js';
import { matchesWildcard } from '../wildcard.js';
import { moved, script, scriptWith, task } from './actions.js';
import { shellFile } from './project-scripts.js';
import type { Action, Definition, Task, TaskRunner } from './types.js';

interface Project {
  files: Files;
  path: string;
  root: string;
  tasks: Table;
  /** Folders in which each file is a task. */
  folders: string[];
}

const VALUES = '-C --cd -E --env -j --jobs -o --output -t --tool';
const CONFIGS = ['mise.toml', '.mise.toml', '.config/mise.toml'];
const FOLDERS = ['mise-tasks', '.mise-tasks', '.mise/tasks', 'mise/tasks', '.config/mise/tasks'];
const OWN_COMMANDS =
  'activate backends bin-paths cache completion config current deactivate doctor e en env exec fmt generate help i ' +
  'install latest link list lock ls ls-remote outdated plugin plugins prune registry reshim search self-update set ' +
  'settings sh shell sync t task tasks tool trust u uninstall unset unuse up upgrade use v version w watch where which x';

export const MISE: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const leading = parseArguments(args, VALUES, 0);
    if (isListed(OWN_COMMANDS, leading.rest[0])) return undefined;
    const parsed = isListed('run r', leading.rest[0]) ? parseArguments(args, VALUES, 1) : leading;
    if (parsed.rest.length === 0 || hasFlag(parsed, '-n --dry-run -h --help')) return undefined;
    const { files, directory } = moved(place, parsed, '-C --cd');
    const project = load(files, directory);
    return splitCalls(parsed.rest).flatMap(([name = '', ...rest]) => {
      const forwarded = rest[0] === '--' ? rest.slice(1) : rest;
      return project ? tasksNamed(name, forwarded, project) : task('mise run', name, directory, { args: forwarded });
    });
  },
};

/** `mise run lint ::: test` */
function splitCalls(words: string[]): string[][] {
  const calls: string[][] = [[]];
  for (const word of words) {
    if (word === ':::') calls.push([]);
    else calls.at(-1)?.push(word);
  }
  return calls;
}

function load(files: Files, from: string): Project | undefined {
  const found = findUp(files, from, CONFIGS);
  if (!found) return undefined;
  const config = readToml(found.text);
  const includes = asTexts(dig(config, 'task_config', 'includes')).map((path) => within(found.directory, path));
  const included = includes.filter((path) => path.endsWith('.toml')).map((path) => readToml(files.read(path) ?? ''));
  const tasks = Object.fromEntries(
    [...included, dig(config, 'tasks')].flatMap((table) => Object.entries(asTable(table))),
  );
  const folders = includes.length > 0 ? includes : FOLDERS.map((folder) => within(found.directory, folder));
  return { files, path: found.path, root: found.directory, tasks, folders };
}

function tasksNamed(pattern: string, args: string[], project: Project): Task[] {
  const isMeant = (name: string) =>
    matchesWildcard(pattern, name) || asTexts(dig(project.tasks, name, 'alias')).includes(pattern);
  const names = Object.keys(project.tasks).filter(isMeant);
  return (names.length > 0 ? names : [pattern]).map((name) => {
    const read = () => tomlTask(name, args, project) ?? fileTask(name, args, project);
    return task('mise run', name, project.root, { args, read });
  });
}

function tomlTask(name: string, args: string[], project: Project): Definition | undefined {
  const entry = dig(project.tasks, name);
  if (entry === undefined || (args.length > 0 && dig(entry, 'usage'))) return undefined;
  const folder = (asText(dig(entry, 'dir')) ?? '.').replace(/^\{\{[^}]*\}\}/, '.');
  const directory = within(project.root, folder);
  const runs = asList(dig(entry, 'run') ?? dig(entry, 'file') ?? entry);
  const actions = runs.flatMap((run, index): Action[] => {
    if (typeof run !== 'string') return others([dig(run, 'task'), dig(run, 'tasks')].flat(), project);
    // Arguments go to the last command. A text with its own `#!` line is a script file.
    if (run.startsWith('#!')) return [script(run, directory, { args })];
    return [scriptWith(run, index === runs.length - 1 ? args : [], directory, { errexit: true })];
  });
  return { file: project.path, actions: [...others(dig(entry, 'depends'), project), ...actions] };
}

/** `test:unit` is the file `test/unit` in a task folder. */
function fileTask(name: string, args: string[], project: Project): Definition | undefined {
  const path = name.replaceAll(':', '/');
  for (const folder of project.folders) {
    for (const file of [path, `${path}.sh`, `${path}/_default`].map((each) => posix.join(folder, each))) {
      const text = project.files.read(file);
      const action = text && shellFile(file, text, project.root, args);
      // Arguments that a `usage` spec turns into variables cannot be followed, and may be filters.
      if (!action || (args.length > 0 && text.includes('usage_'))) continue;
      const depends = dig(readToml(/^# ?(?:MISE|\[MISE\]|mise) (depends *=.*)/m.exec(text)?.[1] ?? ''), 'depends');
      return { file, actions: [...others(depends, project), action] };
    }
  }
  return undefined;
}

function others(calls: unknown, project: Project): Task[] {
  return asTexts(calls).flatMap((text) => {
    const [name = '', ...args] = text.split(' ');
    return tasksNamed(name, args, project);
  });
}
