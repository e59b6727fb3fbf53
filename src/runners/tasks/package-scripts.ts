import { asText, dig } from '../formats/data.js';
import { script, scriptWith, task } from './actions.js';
import type { Action, Definition, Place, Task } from './types.js';
import { findWorkspace, nearestPackage, type Package, selectPackages } from './workspaces.js';

/** A script of the package that holds the working directory. */
export function packageScript(runner: string, name: string, args: string[], { files, directory }: Place): Task {
  const owner = nearestPackage(files, directory);
  return task(runner, name, owner?.directory ?? directory, {
    args,
    read: () => owner && definition(owner, name, args),
  });
}

/** A script of the selected packages of a workspace, or with no selectors of them all. */
export function workspaceScript(runner: string, name: string, args: string[], selectors: string[], place: Place): Task {
  const workspace = findWorkspace(place.files, place.directory);
  const limits = selectors.filter((selector) => selector !== '*' && !selector.startsWith('!'));
  const members = workspace && limits.length > 0 ? selectPackages(workspace, limits) : (workspace?.packages ?? []);
  const [only] = members;
  if (only && members.length === 1 && limits.length === 1 && !/\.\.\.|\*/.test(limits.join())) {
    // The same check as the script run from inside that package.
    return task(runner, name, only.directory, { args, read: () => definition(only, name, args) });
  }
  const read = () =>
    workspace && { file: `each package.json under ${workspace.root}`, actions: distinctActions(members, name, args) };
  return task(runner, name, workspace?.root ?? place.directory, { args, packages: limits, spansPackages: true, read });
}

function definition({ directory, file, manifest }: Package, name: string, args: string[]): Definition {
  const textOf = (key: string) => asText(dig(manifest, 'scripts', key));
  const around = (key: string) => (textOf(key) === undefined ? [] : [script(textOf(key) as string, directory)]);
  const text = textOf(name);
  if (text === undefined) return { file, actions: [] };
  return { file, actions: [...around(`pre${name}`), scriptWith(text, args, directory), ...around(`post${name}`)] };
}

/** Most packages of a workspace have the same script, which need be followed only once. */
function distinctActions(members: Package[], name: string, args: string[]): Action[] {
  const byScript = new Map(members.map((member) => [dig(member.manifest, 'scripts', name), member]));
  return [...byScript.values()].flatMap((member) => definition(member, name, args).actions);
}
