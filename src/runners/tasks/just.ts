import { quoteAll } from '../../shell/quote.js';
import { hasFlag, parseArguments, valuesOf } from '../arguments.js';
import { findUp } from '../files.js';
import { moved, script, task } from './actions.js';
import type { Action, Task, TaskRunner } from './types.js';

interface Recipe {
  /** As written: `name`, `name="default"`, `*rest`. */
  parameters: string[];
  dependencies: string[];
  lines: string[];
}

interface Justfile {
  path: string;
  directory: string;
  recipes: Map<string, Recipe>;
  variables: Map<string, string>;
}

const IDLE = '-l --list --summary -s --show -n --dry-run --dump --evaluate --fmt --init --choose -h --help --version';
const SETTING = /^(alias +|export +)?([\w-]+) *:= *(.*)/;
const HEADER = /^@?([\w-]+)((?:"[^"]*"|'[^']*'|[^:"'])*):(?!=)([^#]*)/;
const PARAMETER = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const DEPENDENCY = /\( *([\w-]+)(?: [^()]*)?\)|([\w-]+)/g;

export const JUST: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const parsed = parseArguments(args, '-f --justfile -d --working-directory --shell --dotenv-path --color', 0);
    if (hasFlag(parsed, IDLE)) return undefined;
    const { files, directory } = moved(place, parsed, '-d --working-directory');
    const found = findUp(files, directory, [...valuesOf(parsed, '-f --justfile'), 'justfile', 'Justfile', '.justfile']);
    const justfile = found && { ...found, ...readJustfile(found.text) };
    const words = parsed.rest.filter((word, index) => index > 0 || !word.includes('='));
    const [name = justfile?.recipes.keys().next().value, ...rest] = words;
    if (name === undefined) return undefined;
    if (!justfile) return [task('just', name, directory, { args: rest })];
    // After a recipe without parameters, further words are further recipes.
    const takesArguments = justfile.recipes.get(name)?.parameters.length !== 0;
    return takesArguments
      ? [recipeTask(name, rest, justfile)]
      : [name, ...rest].map((each) => recipeTask(each, [], justfile));
  },
};

function readJustfile(text: string): Pick<Justfile, 'recipes' | 'variables'> {
  const recipes = new Map<string, Recipe>();
  const variables = new Map<string, string>();
  let open: Recipe | undefined;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (!/^\S/.test(line)) {
      if (line.trim()) open?.lines.push(line.trim());
      continue;
    }
    const [, keyword, variable, value = ''] = SETTING.exec(line) ?? [];
    const [, name, parameters = '', needs = ''] = HEADER.exec(line) ?? [];
    const dependencies = [...needs.matchAll(DEPENDENCY)].map(([, called, plain]) => (called ?? plain) as string);
    open = name ? { parameters: parameters.match(PARAMETER) ?? [], dependencies, lines: [] } : undefined;
    if (name && open) recipes.set(name, open);
    else if (variable && keyword?.startsWith('alias'))
      recipes.set(variable, { parameters: [], dependencies: [value.trim()], lines: [] });
    else if (variable) variables.set(variable, unquote(value.trim()));
  }
  return { recipes, variables };
}

function recipeTask(name: string, args: string[], justfile: Justfile): Task {
  const recipe = justfile.recipes.get(name);
  const read = () => recipe && { file: justfile.path, actions: actionsOf(recipe, args, justfile) };
  return task('just', name, justfile.directory, { args, read });
}

function actionsOf(recipe: Recipe, args: string[], justfile: Justfile): Action[] {
  const values = new Map([...justfile.variables, ...bind(recipe.parameters, args)]);
  const lines = recipe.lines.map((line) =>
    line.replace(/\{\{([^{}]*)\}\}/g, (_, name) => values.get(name.trim()) ?? ''),
  );
  const before = recipe.dependencies.map((name) => recipeTask(name, [], justfile));
  const { directory } = justfile;
  if (lines[0]?.startsWith('#!')) return [...before, script(lines.join('\n'), directory, { args })];
  const toScript = (line: string) =>
    script(line.replace(/^[-@]+/, ''), directory, { args, ignoresFailure: /^@?-/.test(line) });
  return [...before, ...lines.map(toScript)];
}

function bind(parameters: string[], args: string[]): [string, string][] {
  return parameters.map((parameter, index) => {
    const [, marks = '', name = '', fallback = ''] = /^([*+$]*)([\w-]*)=?(.*)/.exec(parameter) ?? [];
    const given = args.slice(index, /[*+]/.test(marks) ? undefined : index + 1);
    return [name, given.length > 0 ? quoteAll(given) : unquote(fallback)];
  });
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, '$2');
}
