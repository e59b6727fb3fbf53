import { quoteAll } from '../../shell/quote.js';
import { hasFlag, parseArguments, valuesOf } from '../arguments.js';
import { type FoundFile, findUp, within } from '../files.js';
import { asList, asText, dig } from '../formats/data.js';
import { readYaml } from '../formats/yaml.js';
import { moved, script, task } from './actions.js';
import type { Action, Task, TaskRunner } from './types.js';

type Taskfile = FoundFile & { content: unknown };

const NAMES = ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml', 'Taskfile.dist.yml'];
const IDLE = '-l --list -a --list-all -n --dry --summary --status -i --init -w --watch -h --help --version';

export const TASKFILE: TaskRunner = {
  triggers: true,
  expand(args, place) {
    const parsed = parseArguments(args, '-d --dir -t --taskfile -o --output -C --concurrency');
    if (hasFlag(parsed, IDLE)) return undefined;
    const { files, directory } = moved(place, parsed, '-d --dir');
    const found = findUp(files, directory, [...valuesOf(parsed, '-t --taskfile'), ...NAMES]);
    const names = parsed.operands.filter((operand) => !operand.includes('='));
    if (!found) return names.map((name) => task('task', name, directory, { args: parsed.rest }));
    const taskfile = { ...found, content: readYaml(found.text) };
    return (names.length > 0 ? names : ['default']).map((name) => named(name, parsed.rest, taskfile));
  },
};

function named(name: string, args: string[], taskfile: Taskfile): Task {
  const entry = dig(taskfile.content, 'tasks', name);
  const read = () => (entry ? { file: taskfile.path, actions: actionsOf(entry, args, taskfile) } : undefined);
  return task('task', name, taskfile.directory, { args, read });
}

function actionsOf(entry: unknown, args: string[], taskfile: Taskfile): Action[] {
  const directory = within(taskfile.directory, asText(dig(entry, 'dir')) ?? '.');
  const valueFor = (name: string) =>
    name === 'CLI_ARGS' ? quoteAll(args) : asText(dig(entry, 'vars', name) ?? dig(taskfile.content, 'vars', name));
  const fill = (text: string) => text.replace(/\{\{ *\.?(\w*)[^{}]{0,200}\}\}/g, (_, name) => valueFor(name) ?? '');

  const before = asList(dig(entry, 'deps')).flatMap((need) => asText(dig(need, 'task') ?? need) ?? []);
  const commands = asList(dig(entry, 'cmds') ?? dig(entry, 'cmd') ?? entry).flatMap((command): Action[] => {
    const other = asText(dig(command, 'task'));
    if (other) return [named(other, args, taskfile)];
    const text = asText(dig(command, 'cmd') ?? command);
    const ignoresFailure = [command, entry].some((owner) => dig(owner, 'ignore_error') === 'true');
    return text ? [script(fill(text), directory, { errexit: true, ignoresFailure })] : [];
  });
  return [...before.map((name) => named(name, args, taskfile)), ...commands];
}
