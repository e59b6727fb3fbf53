import { basename, join } from 'node:path';
import { PROJECT_CONFIG } from '../config/load.js';
import { globMatches, liesIn, segmentsOf } from './risk/paths.js';
import type { EffectiveCommand } from './risk/types.js';
import { startsUnknown, targetsOf } from './targets.js';
import type { Origin, Place, SettingsMap, Subject } from './types.js';

/** `stalegreen@latest` and `bin/stalegreen.cjs` are the same program, and a package may be named `<program>-code`. */
const PROGRAM_SUFFIX = /(?:-code)?(?:@.*|\.(?:[cm]?js|exe|cmd))?$/;

/** The settings of stalegreen or an agent that the action may change, named for a person. */
export function changedSettings(subject: Subject, origin: Origin, agents: SettingsMap[]): string | undefined {
  const active = subject.commands.filter(({ readOnly }) => !readOnly);
  const touched = subject.paths.filter(({ access }) => access !== 'read');
  const folders = [...new Set(active.flatMap(({ directory }) => directory ?? []))].flatMap(targetsOf);
  const reached = [...folders, ...touched.flatMap(({ path, targets }) => [path, ...targets])];
  if (active.length === 0 && touched.length === 0) return undefined;

  return [ownSettings(origin.home), ...agents].find((map) => {
    const places = placesOf(map, origin.project);
    const isSettings = (path: string) => hasSettingsName(path, map) || places.some((place) => holds(place, path, map));
    // Whatever copies, unpacks or moves into a parent folder reaches them too. Inside the project that is daily work.
    const isAbove = (path: string) => !liesIn(path, origin.project) && map.places.some((place) => liesIn(place, path));
    return (
      active.some((command) => runsSetup(command, map)) ||
      touched.some((place) => mayBeSettingsFile(place, map)) ||
      reached.some((path) => isSettings(path) || isAbove(path))
    );
  })?.program;
}

function ownSettings(home: string): SettingsMap {
  return {
    places: [home],
    names: ['.stalegreen', PROJECT_CONFIG],
    workFolders: [],
    files: ['config.json'],
    program: 'stalegreen',
    subcommands: ['approve', 'install', 'uninstall'],
  };
}

/** With the targets of links: settings often live in a repository of dotfiles. */
function placesOf({ places, names, workFolders }: SettingsMap, project: string): string[] {
  const roots = [...places, ...names.map((name) => join(project, name))];
  const members = roots.flatMap((root) => [`${root}/*`, `${root}/rules/*`].flatMap(targetsOf));
  const realRoots = roots.flatMap(targetsOf);
  const linked = members.filter((path) => !realRoots.some((root) => liesIn(path, root)));
  return [...roots, ...realRoots, ...linked.filter((path) => !workFolders.includes(basename(path)))];
}

/** Ignores case, as macOS does. */
function holds(place: string, path: string, map: SettingsMap): boolean {
  return liesIn(path.toLowerCase(), place.toLowerCase()) && !isWork(segmentsOf(path.slice(place.length)), map);
}

function hasSettingsName(path: string, map: SettingsMap): boolean {
  const segments = segmentsOf(path);
  return segments.some(
    (segment, index) => map.names.some((name) => globMatches(segment, name)) && !isWork(segments.slice(index + 1), map),
  );
}

function isWork([folder = '', inside]: string[], { workFolders }: SettingsMap): boolean {
  return workFolders.includes(folder) && inside !== undefined;
}

function mayBeSettingsFile({ path, access }: Place, { files }: SettingsMap): boolean {
  const name = basename(path);
  if (startsUnknown(path) && access === 'write') return files.some((file) => globMatches(name, file));
  // Also below a folder that `find` searches.
  return path.includes('/*') && files.includes(name);
}

function runsSetup({ argv }: EffectiveCommand, { program, subcommands }: SettingsMap): boolean {
  const start = argv.findIndex((word) => basename(word).replace(PROGRAM_SUFFIX, '') === program);
  return start !== -1 && argv.slice(start + 1).some((word) => subcommands.some((name) => globMatches(word, name)));
}
