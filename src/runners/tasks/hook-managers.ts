import { hasFlag, isListed, parseArguments, valuesOf } from '../arguments.js';
import { type FoundFile, findUp, within } from '../files.js';
import { asList, asTable, asText, asTexts, dig, readJson } from '../formats/data.js';
import { readYaml } from '../formats/yaml.js';
import { STAGED_FILES } from '../step.js';
import { script, scriptWith, task } from './actions.js';
import type { Definition, Place, Task, TaskRunner } from './types.js';
import { nearestPackage } from './workspaces.js';

const LINT_STAGED_FILES = ['.lintstagedrc', '.lintstagedrc.json', '.lintstagedrc.yaml', '.lintstagedrc.yml'];
const LEFTHOOK_FILES = ['lefthook.yml', 'lefthook.yaml', '.lefthook.yml', '.lefthook.yaml'];

/** Published hooks whose id is not their command. A formatter fails its hook when it changes a file. */
const COMMAND_OF_HOOK = new Map([
  ['ruff', 'ruff check'],
  ['ruff-check', 'ruff check'],
  ['ruff-format', 'ruff format --check'],
  ['black', 'black --check'],
  ['isort', 'isort --check'],
  ['prettier', 'prettier --check'],
  ['biome-check', 'biome check'],
  ['golangci-lint', 'golangci-lint run'],
  ['go-vet', 'go vet'],
  ['clippy', 'cargo clippy'],
  ['cargo-check', 'cargo check'],
]);

export const LINT_STAGED: TaskRunner = {
  triggers: true,
  expand(args, { files, directory }) {
    if (hasFlag(parseArguments(args), '-h --help -V --version')) return undefined;
    const owner = nearestPackage(files, directory);
    const ownFile = findUp(files, directory, LINT_STAGED_FILES);
    const config = ownFile ? (readJson(ownFile.text) ?? readYaml(ownFile.text)) : dig(owner?.manifest, 'lint-staged');
    const commands = Object.values(asTable(config)).flatMap(asTexts);
    const file = ownFile?.path ?? owner?.file;
    const read = () =>
      file && config ? { file, actions: commands.map((text) => script(text, directory)) } : undefined;
    return [task('', 'lint-staged', directory, { filters: [STAGED_FILES], needsProof: Boolean(config), read })];
  },
};

export const PRE_COMMIT: TaskRunner = {
  triggers: ['run'],
  expand(args, { files, directory, variables }, program) {
    const parsed = parseArguments(args, '-c --config --hook-stage --from-ref --to-ref --color --files');
    const [command, ...operands] = parsed.operands;
    if (command !== 'run' || hasFlag(parsed, '-h --help')) return undefined;
    const onlyId = hasFlag(parsed, '--files') ? undefined : operands[0];
    const skipped = (variables.get('SKIP') ?? '').split(',');
    const isRun = (hook: unknown) => {
      const id = asText(dig(hook, 'id')) ?? '';
      return (onlyId ?? id) === id && !skipped.includes(id);
    };
    const allFiles = hasFlag(parsed, '-a --all-files');
    const found = findUp(files, directory, [...valuesOf(parsed, '-c --config'), '.pre-commit-config.yaml']);
    const read = () =>
      found && {
        file: found.path,
        actions: commitHooksOf(found)
          .filter(isRun)
          .map((hook) => hookTask(hook, allFiles, found)),
      };
    const filters = found || allFiles ? [] : [STAGED_FILES];
    const details = { call: `${program} run`, presumed: 'lint', rewrites: true, filters, read } as const;
    return [task(program, onlyId ?? 'pre-commit', found?.directory ?? directory, details)];
  },
};

function commitHooksOf({ text }: FoundFile): unknown[] {
  const config = readYaml(text);
  const hooks = asList(dig(config, 'repos')).flatMap((repository) => asList(dig(repository, 'hooks')));
  return hooks.filter((hook) => {
    const stages = asTexts(dig(hook, 'stages') ?? dig(config, 'default_stages') ?? 'commit');
    return stages.some((stage) => isListed('commit pre-commit', stage));
  });
}

function hookTask(hook: unknown, allFiles: boolean, { path, directory }: FoundFile): Task {
  const id = asText(dig(hook, 'id')) ?? '';
  const entry = asText(dig(hook, 'entry'));
  const command = scriptWith(entry ?? COMMAND_OF_HOOK.get(id) ?? id, asTexts(dig(hook, 'args')), directory);
  // A hook that picks files by pattern is skipped when none is staged, even if it is not handed them.
  const picksFiles = ['files', 'types', 'types_or'].some((key) => dig(hook, key) !== undefined);
  const isWhole = dig(hook, 'pass_filenames') === 'false' && (!picksFiles || dig(hook, 'always_run') === 'true');
  const filters = allFiles || isWhole ? [] : [STAGED_FILES];
  return task('hook', id, directory, { filters, needsProof: !entry, read: () => ({ file: path, actions: [command] }) });
}

export const LEFTHOOK: TaskRunner = {
  triggers: ['run'],
  expand(args, place) {
    const parsed = parseArguments(args, '--commands --command --jobs --job --file');
    const [command, name] = parsed.operands;
    if (command !== 'run' || !name || isListed('0 false', place.variables.get('LEFTHOOK'))) return undefined;
    const found = findUp(place.files, place.directory, LEFTHOOK_FILES);
    const chosen = valuesOf(parsed, '--commands --command --jobs --job').flatMap((list) => list.split(','));
    const read = () => found && lefthookJobs(found, name, chosen, hasFlag(parsed, '--all-files'), place);
    return [task('lefthook run', name, found?.directory ?? place.directory, { read })];
  },
};

function lefthookJobs(
  found: FoundFile,
  hookName: string,
  chosen: string[],
  allFiles: boolean,
  place: Place,
): Definition {
  const hook = dig(readYaml(found.text), hookName);
  const listed = asList(dig(hook, 'jobs')).map((job) => [asText(dig(job, 'name')) ?? 'job', job] as const);
  const excluded = (place.variables.get('LEFTHOOK_EXCLUDE') ?? '').split(',');
  const actions = [...Object.entries(asTable(dig(hook, 'commands'))), ...listed].flatMap(([name, job]) => {
    const run = asText(dig(job, 'run'));
    const isLeftOut = excluded.includes(name) || (chosen.length > 0 && !chosen.includes(name));
    if (!run || isLeftOut || [hook, job].some((owner) => dig(owner, 'skip') === 'true')) return [];
    const directory = within(found.directory, asText(dig(job, 'root')) ?? '.');
    const isPartial = !allFiles && (run.includes('files}') || dig(job, 'glob') !== undefined);
    const read = () => ({ file: found.path, actions: [script(run, directory)] });
    return task('job', name, directory, { filters: isPartial ? [STAGED_FILES] : [], read });
  });
  return { file: found.path, actions };
}

/** hk is configured in Pkl, a programming language, so only its commands are known. */
export const HK: TaskRunner = {
  triggers: ['check', 'fix'],
  expand(args, { directory }) {
    const parsed = parseArguments(args, '-S --step');
    const [name = ''] = parsed.operands;
    if (!isListed('check fix', name) || hasFlag(parsed, '-h --help -P --plan')) return undefined;
    const filters = hasFlag(parsed, '-a --all') ? [] : [STAGED_FILES];
    return [task('hk', name, directory, { presumed: 'lint', filters })];
  },
};
