import { posix } from 'node:path';
import { entryOf, hasFlag, isListed, parseArguments, valuesOf, type WordList } from './arguments.js';
import { LISTED_FILES } from './step.js';

/** A program that starts the command in its arguments and exits as that did. */
export interface Launcher {
  /** Its first operands, one list of alternatives for each. */
  subcommand?: WordList[];
  /** Operands before the command: a duration, an image, a service. */
  skip?: number;
  /** The command follows `--`, if there is one. */
  dashes?: true;
  values?: WordList;
  directory?: WordList;
  packages?: WordList;
  /** Flags whose value is the command, as shell text. */
  script?: WordList;
  /** Flags with which it starts nothing, or does not wait. */
  idle?: WordList;
  /** It is a launcher only for programs like these: `go run` of a published tool, not of the project's own. */
  starts?: WordList;
  /** It adds arguments of its own. */
  appends?: string;
  /** A shell function of this name would change what it does. */
  unwrappable?: true;
}

export interface Launch {
  launcher: Launcher;
  argv: string[];
  directory?: string;
  packages: string[];
  /** As in `env CI=1 npm test`. */
  assignments: string[];
}

const BUILTIN: Launcher = { unwrappable: true };
const RUN: Launcher = { subcommand: ['run'] };
const EXEC: Launcher = { subcommand: ['exec'] };
const NPX: Launcher = {
  values: '-p --package --registry --cache',
  directory: '--prefix',
  packages: '-w --workspace',
  script: '-c --call',
};
const UV_VALUES =
  '--with --with-requirements --with-editable --from -p --python --extra --group --only-group --no-group ' +
  '--env-file --index --index-url --project --cache-dir';
const CONDA: Launcher = { ...RUN, values: '-n --name -p --prefix', directory: '--cwd' };
const COVERAGE: Launcher = { values: '-r --reporter -x --exclude -n --include -o --reports-dir' };

const CONTAINER = {
  skip: 1,
  idle: '-d --detach',
  values:
    '-f --file -p --project-name --profile --env-file -e --env -v --volume --mount -w --workdir -u --user --name ' +
    '--network --platform --entrypoint --publish -m --memory --cpus --add-host --pull',
};
const CONTAINERS: Launcher[] = [
  { ...CONTAINER, subcommand: ['run exec'] },
  { ...CONTAINER, subcommand: ['compose container', 'run exec'] },
];

export const LAUNCHERS: Record<string, Launcher | Launcher[]> = {
  command: { ...BUILTIN, idle: '-v -V' },
  builtin: BUILTIN,
  exec: { ...BUILTIN, values: '-a' },
  noglob: BUILTIN,
  sudo: { unwrappable: true, values: '-u --user -g --group', directory: '-D --chdir', idle: '-l -b' },
  doas: { unwrappable: true, values: '-u' },

  env: { values: '-u --unset', directory: '-C --chdir', script: '-S' },
  timeout: { skip: 1, values: '-s --signal -k --kill-after' },
  gtimeout: { skip: 1, values: '-s --signal -k --kill-after' },
  time: { values: '-f --format -o --output' },
  nice: { values: '-n' },
  ionice: { values: '-c -n' },
  nohup: {},
  'sandbox-exec': { values: '-f -n -p -D' },
  stdbuf: { values: '-i -o -e' },
  unbuffer: {},
  caffeinate: { values: '-t' },
  arch: { values: '-arch' },
  taskset: { skip: 1 },
  flock: { skip: 1, values: '-w --timeout -E' },
  xargs: { values: '-n -P -I -L -d -a -s', appends: LISTED_FILES },
  'xvfb-run': { values: '-s --server-args -n -e' },
  xcrun: { values: '--sdk -sdk --toolchain', idle: '-f --find' },
  rtk: [{ subcommand: ['test err proxy summary'] }, {}],

  npx: NPX,
  pnpx: NPX,
  bunx: { values: '-p --package' },
  corepack: {},
  npm: { ...NPX, subcommand: ['exec x'] },
  pnpm: { subcommand: ['exec dlx'], values: '--package', directory: '-C --dir', packages: '-F --filter' },
  yarn: { subcommand: ['exec dlx'], values: '-p --package', directory: '--cwd' },
  bun: { subcommand: ['x'], values: '-p --package' },
  'cross-env': {},
  'env-cmd': { values: '-f --file -e --environments -r --rc-file' },
  dotenv: [
    { ...RUN, values: '-f' },
    { dashes: true, values: '-e -c -v' },
  ],
  dotenvx: { ...RUN, dashes: true },
  c8: COVERAGE,
  nyc: COVERAGE,
  volta: { ...RUN, values: '--node --npm --yarn' },
  fnm: { ...EXEC, values: '--using' },

  uv: [
    { ...RUN, values: UV_VALUES, directory: '--directory', packages: '--package' },
    { subcommand: ['tool', 'run'], values: UV_VALUES },
  ],
  uvx: { values: UV_VALUES },
  pipx: { ...RUN, values: '--spec --python' },
  poetry: { ...RUN, directory: '-C --directory -P --project' },
  pipenv: RUN,
  rye: RUN,
  conda: CONDA,
  mamba: CONDA,
  micromamba: CONDA,
  coverage: { ...RUN, values: '--source --rcfile --include --omit --data-file --context' },

  bundle: EXEC,
  rbenv: EXEC,
  pyenv: EXEC,
  asdf: EXEC,
  opam: { ...EXEC, dashes: true },
  fvm: {},
  sail: {},
  spring: {},
  herd: {},
  lando: {},
  symfony: {},
  ddev: [{ ...EXEC, values: '-s --service -d --dir' }, {}],
  composer: EXEC,
  rustup: { ...RUN, skip: 1 },
  go: [{ subcommand: ['tool'] }, { ...RUN, starts: '*.com/* *.org/* *.co/* *.cc/* *.tools/*' }],
  mise: { subcommand: ['exec x'], dashes: true, directory: '-C --cd', script: '-c --command' },
  direnv: { ...EXEC, skip: 1 },
  devbox: RUN,
  nix: { subcommand: ['develop shell'] },
  'nix-shell': { script: '--run --command', dashes: true },
  doppler: { ...RUN, values: '-p --project -c --config', script: '--command' },
  infisical: { ...RUN, dashes: true, script: '-c --command' },
  op: { ...RUN, dashes: true },
  'aws-vault': { ...EXEC, dashes: true, skip: 1 },
  docker: CONTAINERS,
  podman: CONTAINERS,
  'docker-compose': { ...CONTAINER, subcommand: ['run exec'] },
};

export const PROGRAM_SUFFIXES = ['.exe', '.cmd', '.bat', '.phar'];

const ASSIGNMENT = /^\w+=(?!=)/;

/** The command that a launcher starts. Shell text comes back as a call of `sh -c`. */
export function findLaunch(program: string, args: string[]): Launch | undefined {
  for (const launcher of [entryOf(LAUNCHERS, program) ?? []].flat()) {
    const launch = launchBy(launcher, args);
    if (launch) return launch;
  }
  return undefined;
}

/** `./node_modules/.bin/jest`, `jest@29` and `@biomejs/biome` by the name that the tables use. */
export function programName(word: string): string {
  const file = posix.parse(posix.basename(word).replace(/(?<=[a-z0-9])(?:@|==\d).*/s, ''));
  const name = PROGRAM_SUFFIXES.includes(file.ext) ? file.name : file.base;
  return /^(?:python|pypy)[\d.]*$/.test(name) ? 'python' : name;
}

function launchBy(launcher: Launcher, args: string[]): Launch | undefined {
  const { subcommand = [], skip = 0, dashes, appends } = launcher;
  const valueFlags = [launcher.values, launcher.directory, launcher.packages, launcher.script].join(' ');
  const readsToDashes = dashes && args.includes('--');
  const parsed = parseArguments(args, valueFlags, readsToDashes ? Infinity : subcommand.length + skip);
  const fits = subcommand.every((alternatives, index) => isListed(alternatives, parsed.operands[index]));
  if (!fits || hasFlag(parsed, `--help --version ${launcher.idle ?? ''}`)) return undefined;

  const [script] = valuesOf(parsed, launcher.script);
  const start = parsed.rest.findIndex((word) => !ASSIGNMENT.test(word));
  if (script === undefined && start === -1) return undefined;
  const argv = script === undefined ? parsed.rest.slice(start) : ['sh', '-c', script];
  if (launcher.starts && !isListed(launcher.starts, argv[0])) return undefined;
  return {
    launcher,
    argv: appends ? [...argv, appends] : argv,
    directory: valuesOf(parsed, launcher.directory).at(-1),
    packages: valuesOf(parsed, launcher.packages),
    assignments: parsed.rest.slice(0, Math.max(start, 0)),
  };
}
