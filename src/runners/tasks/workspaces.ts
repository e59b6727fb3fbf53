import { posix } from 'node:path';
import { type Files, findUp, within } from '../files.js';
import { asText, asTexts, dig, readJson } from '../formats/data.js';
import { readYaml } from '../formats/yaml.js';
import { matchesWildcard } from '../wildcard.js';

export interface Package {
  directory: string;
  file: string;
  manifest: unknown;
}

export interface Workspace {
  root: string;
  packages: Package[];
}

const DEEPEST_PACKAGE = 3;

function packageAt(files: Files, directory: string): Package | undefined {
  const file = within(directory, 'package.json');
  const manifest = readJson(files.read(file));
  return manifest === undefined ? undefined : { directory, file, manifest };
}

export function nearestPackage(files: Files, from: string): Package | undefined {
  const found = findUp(files, from, ['package.json']);
  return found && packageAt(files, found.directory);
}

export function findWorkspace(files: Files, from: string): Workspace | undefined {
  const found = findUp(files, from, ['pnpm-workspace.yaml', 'package.json']);
  if (!found) return undefined;
  const root = found.directory;
  const patterns = memberPatterns(files, root);
  if (patterns.length === 0) {
    const isTop = files.exists(within(root, '.git')) || posix.dirname(root) === root;
    return isTop ? undefined : findWorkspace(files, posix.dirname(root));
  }
  const folders = patterns.flatMap((pattern) => (pattern.startsWith('!') ? [] : expand(files, root, pattern)));
  return { root, packages: [...new Set(folders)].flatMap((folder) => packageAt(files, folder) ?? []) };
}

/** By name, by name without its scope, or by path. The `...` and `^` that add related packages are left aside. */
export function selectPackages({ root, packages }: Workspace, selectors: string[]): Package[] {
  const patterns = selectors.map((selector) => selector.replace(/^\.\.\.\^?|\^?\.\.\.$|[{}]/g, ''));
  return packages.filter(({ directory, manifest }) => {
    const name = asText(dig(manifest, 'name')) ?? '';
    const isNamed = (pattern: string) => matchesWildcard(pattern, name) || pattern === posix.basename(name);
    return patterns.some((pattern) => isNamed(pattern) || matchesWildcard(within(root, pattern), directory));
  });
}

function memberPatterns(files: Files, root: string): string[] {
  const workspaces = dig(packageAt(files, root)?.manifest, 'workspaces');
  const listed = dig(readYaml(files.read(within(root, 'pnpm-workspace.yaml')) ?? ''), 'packages');
  return asTexts(listed ?? dig(workspaces, 'packages') ?? workspaces);
}

function expand(files: Files, root: string, pattern: string): string[] {
  const children = (folder: string, segment: string) =>
    files
      .list(folder)
      .filter((name) => name !== 'node_modules' && !name.startsWith('.') && matchesWildcard(segment, name))
      .map((name) => within(folder, name));
  const descendants = (folder: string, depth: number): string[] => {
    if (depth === 0 || (folder !== root && files.exists(within(folder, 'package.json')))) return [folder];
    return children(folder, '*').flatMap((child) => descendants(child, depth - 1));
  };
  const step = (folder: string, segment: string) => {
    if (segment === '**') return descendants(folder, DEEPEST_PACKAGE);
    return segment.includes('*') ? children(folder, segment) : [within(folder, segment)];
  };
  return pattern.split('/').reduce((folders, segment) => folders.flatMap((folder) => step(folder, segment)), [root]);
}
