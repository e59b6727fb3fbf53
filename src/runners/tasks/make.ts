import { hasFlag, parseArguments, valuesOf } from '../arguments.js';
import { findIn, within } from '../files.js';
import { expandVariables, type Makefile, readMakefile } from '../formats/makefile.js';
import { meaningOf } from '../names.js';
import { moved, script, task } from './actions.js';
import type { Definition, Place, Script, Task, TaskRunner } from './types.js';

const DIRECTORY = '-C --directory';
const FILE = '-f --file --makefile';
const IDLE = '-n --dry-run --just-print -q --question -t --touch -p -v --version -h --help';
/** The value of `-j` is optional, so it comes out as an operand: `4`, `$(nproc)`. */
const JOB_COUNT = /^(?:\d+$|[$`])/;
const BUILT_IN = { MAKE: 'make', CC: 'cc', CXX: 'g++', CURDIR: '.' };

interface Project extends Makefile {
  path: string;
  directory: string;
  ignoresErrors: boolean;
}

export const MAKE: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const parsed = parseArguments(args, `${DIRECTORY} ${FILE} -I -o -W`);
    if (hasFlag(parsed, IDLE)) return undefined;
    const here = moved(place, parsed, DIRECTORY);
    const settings = parsed.operands.filter((operand) => operand.includes('='));
    const targets = parsed.operands.filter((operand) => !operand.includes('=') && !JOB_COUNT.test(operand));
    const loaded = load(here, valuesOf(parsed, FILE), settings);
    const project = loaded && { ...loaded, ignoresErrors: hasFlag(parsed, '-i --ignore-errors') };
    if (targets.length > 0) return targets.map((name) => target(name, settings, here.directory, project));
    const first = target(defaultTarget(project), settings, here.directory, project);
    return [{ ...first, call: 'make', presumed: meaningOf(first.name).kind === 'unclear' ? 'build' : undefined }];
  },
};

function load(
  { files, directory }: Place,
  named: string[],
  settings: string[],
): Omit<Project, 'ignoresErrors'> | undefined {
  const found = findIn(files, directory, named.length > 0 ? named : ['GNUmakefile', 'Makefile', 'makefile']);
  if (!found) return undefined;
  const makefile: Makefile = { rules: new Map(), variables: new Map(Object.entries(BUILT_IN)), includes: [] };
  readMakefile(found.text, makefile);
  for (const name of new Set(makefile.includes)) readMakefile(files.read(within(directory, name)) ?? '', makefile);
  readMakefile(settings.join('\n'), makefile);
  return { ...makefile, path: found.path, directory };
}

function defaultTarget(project: Project | undefined): string {
  const first = [...(project?.rules.keys() ?? [])].find((name) => !name.startsWith('.') && !name.includes('%'));
  return project?.variables.get('.DEFAULT_GOAL') ?? first ?? 'all';
}

function target(name: string, args: string[], directory: string, project: Project | undefined): Task {
  const presumed = name === 'all' ? 'build' : undefined;
  return task('make', name, directory, { args, presumed, read: () => project && definition(name, args, project) });
}

/** A target that is not found may come from a pattern rule or a generated file, so it counts as unread. */
function definition(name: string, args: string[], project: Project): Definition | undefined {
  const rule = project.rules.get(name);
  if (!rule) return undefined;
  // A prerequisite that is a file runs only when it is out of date.
  const needed = rule.prerequisites.filter((need) => project.rules.has(need) && !/[./]/.test(need));
  const before = needed.map((need) => target(need, args, project.directory, project));
  const lines = project.rules.has('.ONESHELL') ? [rule.recipe.join('\n')] : rule.recipe;
  return { file: project.path, actions: [...before, ...lines.map((line) => recipeLine(line, project))] };
}

function recipeLine(line: string, { variables, directory, ignoresErrors }: Project): Script {
  const text = expandVariables(line, variables).trimStart();
  const prefix = /^[-@+ ]*/.exec(text)?.[0] ?? '';
  const shell = ` ${variables.get('SHELL') ?? ''} ${variables.get('.SHELLFLAGS') ?? ''}`;
  return script(text.slice(prefix.length), directory, {
    ignoresFailure: ignoresErrors || prefix.includes('-'),
    errexit: / -[a-z]*e/.test(shell),
    pipefail: shell.includes('pipefail'),
  });
}
