import { hasFlag, isListed, parseArguments, valuesOf } from '../arguments.js';
import { type Files, type FoundFile, findIn, findUp, within } from '../files.js';
import { asList, asTable, asText, dig, readJson } from '../formats/data.js';
import { matchesWildcard } from '../wildcard.js';
import { call, moved, script, scriptWith, task } from './actions.js';
import { packageScript, workspaceScript } from './package-scripts.js';
import type { Action, Place, Task, TaskRunner } from './types.js';
import { findWorkspace, nearestPackage } from './workspaces.js';

const CHANGED = '(changed packages)';

export const TURBO: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const parsed = parseArguments(args, '-F --filter --cwd --concurrency --output-logs --log-order --cache-dir --ui');
    const { operands, rest } = parsed;
    const ownCommands = 'watch prune login logout link unlink gen generate daemon ls info query telemetry bin';
    if (isListed(ownCommands, operands[0]) || hasFlag(parsed, '--dry --dry-run --graph -h --help')) return undefined;
    const here = moved(place, parsed, '--cwd');
    const selectors = [...valuesOf(parsed, '-F --filter'), ...(hasFlag(parsed, '--affected') ? [CHANGED] : [])];
    // Inside one package, turbo keeps to that package.
    const owner = nearestPackage(here.files, here.directory)?.directory;
    const isInside = selectors.length === 0 && owner !== findWorkspace(here.files, here.directory)?.root;
    return operands.slice(operands[0] === 'run' ? 1 : 0).map((operand) => {
      const [name = '', ...owners] = operand.split('#').reverse();
      const isLocal = owners[0] === '//' || (isInside && owners.length === 0);
      if (isLocal) return packageScript('turbo run', name, rest, here);
      return workspaceScript('turbo run', name, rest, [...owners, ...selectors], here);
    });
  },
};

export const LERNA: TaskRunner = {
  triggers: ['run'],
  expand(args, place) {
    const parsed = parseArguments(args, '--scope --ignore --concurrency');
    const [command, name] = parsed.operands;
    if (command !== 'run' || !name) return undefined;
    return [workspaceScript('lerna run', name, parsed.rest, valuesOf(parsed, '--scope'), place)];
  },
};

const NX_TARGETS = '-t --target --targets';
const NX_COMMANDS = 'g generate graph show list report reset migrate init add daemon connect release sync repair exec';

export const NX: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const parsed = parseArguments(args, `${NX_TARGETS} -p --projects --exclude --base --head -c --configuration`);
    const [command, ...operands] = parsed.operands;
    if (!command || isListed(NX_COMMANDS, command) || hasFlag(parsed, '--help --graph')) return undefined;
    const listed = (flags: string) => valuesOf(parsed, flags).flatMap((value) => value.split(','));
    if (isListed('run-many affected', command)) {
      const projects = command === 'affected' ? [CHANGED] : listed('-p --projects');
      return [...listed(NX_TARGETS), ...operands].map((name) => nxTarget(name, projects, parsed.rest, place));
    }
    const [project, name] = command === 'run' ? (operands[0] ?? '').split(':') : [operands[0], command];
    const forwarded = args.filter((word) => word !== command && word !== operands[0]);
    return name ? [nxTarget(name, project ? [project] : [], forwarded, place)] : undefined;
  },
};

/** A target comes from a project.json, or else from the package's script of that name. */
function nxTarget(name: string, projects: string[], args: string[], place: Place): Task {
  const root = findUp(place.files, place.directory, ['nx.json'])?.directory ?? place.directory;
  const found = projects.length === 1 ? findProject(place.files, root, projects.join()) : undefined;
  const target = dig(readJson(found?.text), 'targets', name);
  if (!found || !target) return workspaceScript('nx', name, args, projects, place);
  const listed = dig(target, 'command') ?? dig(target, 'options', 'command') ?? dig(target, 'options', 'commands');
  const directory = within(root, asText(dig(target, 'options', 'cwd')) ?? '.');
  const texts = asList(listed).flatMap((entry) => asText(entry) ?? asText(dig(entry, 'command')) ?? []);
  const read = () => ({ file: found.path, actions: texts.map((text) => scriptWith(text, args, directory)) });
  return task('nx', name, root, { args, packages: projects, spansPackages: true, read });
}

function findProject(files: Files, root: string, project: string): FoundFile | undefined {
  const names = ['apps', 'libs', 'packages', '.'].map((folder) => `${folder}/${project}/project.json`);
  return findIn(files, root, names);
}

/** npm-run-all, whose operands are scripts or patterns for them, each perhaps with arguments. */
export const RUN_ALL: TaskRunner = {
  triggers: true,
  expand(args, place) {
    return parseArguments(args, '--max-parallel --npm-path').operands.flatMap((operand) => {
      const [pattern = '', ...forwarded] = operand.split(' ');
      return matchingScripts(pattern, place).map((name) => packageScript('npm run', name, forwarded, place));
    });
  },
};

export const CONCURRENTLY: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const parsed = parseArguments(args, '-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes');
    const ignoresFailure = valuesOf(parsed, '-s --success').some((rule) => rule !== 'all');
    return parsed.operands.flatMap((operand): Action | Action[] => {
      const [, manager, pattern] = /^(npm|pnpm|yarn|bun):(\S+)/.exec(operand) ?? [];
      if (!manager || !pattern) return script(operand, place.directory, { ignoresFailure });
      return matchingScripts(pattern, place).map((name) => call([manager, 'run', name], place.directory));
    });
  },
};

function matchingScripts(pattern: string, { files, directory }: Place): string[] {
  const names = Object.keys(asTable(dig(nearestPackage(files, directory)?.manifest, 'scripts')));
  const matching = names.filter((name) => matchesWildcard(pattern, name));
  return matching.length > 0 ? matching : [pattern];
}
