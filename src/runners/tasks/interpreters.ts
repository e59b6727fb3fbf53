import { type Arguments, hasFlag, hasLetter, isListed, parseArguments, type WordList, wordsOf } from '../arguments.js';
import { PYTHON } from '../tools/python.js';
import { call, script } from './actions.js';
import { packageScript } from './package-scripts.js';
import { hasShellSuffix, projectScript, SCRIPT_WORDS } from './project-scripts.js';
import type { Action, Place, Script, TaskRunner } from './types.js';

export const SHELLS = 'sh bash zsh dash ksh';

/** Programs that are also started by handing their file to an interpreter: `php artisan test`. */
const HANDED_OVER = 'manage.py */manage.py artisan */artisan */bin/* bin/phpunit bin/rails *node_modules/* *.phar';
const OTHER_MODULES = 'build coverage tox nox pre_commit poetry uv pipenv django';
const PROGRAM_OF_MODULE = new Map([
  ['build', 'pyproject-build'],
  ['pre_commit', 'pre-commit'],
  ['django', 'django-admin'],
]);

/** `sh -c TEXT` and `eval TEXT`. With `input`, also a shell that reads its commands from a heredoc. */
export function inlineScript(program: string, args: string[], directory: string, input?: string): Script | undefined {
  if (program === 'eval') return script(args.join(' '), directory);
  if (!isListed(SHELLS, program)) return undefined;
  const parsed = parseShellArguments(args);
  const [first, , ...rest] = parsed.rest;
  const text = hasLetter(parsed, 'c') ? first : first === undefined && input;
  if (!text || hasLetter(parsed, 'n')) return undefined;
  return script(text, directory, { args: rest, errexit: hasLetter(parsed, 'e'), pipefail: args.includes('pipefail') });
}

function parseShellArguments(args: string[]): Arguments {
  const withoutOption = args.filter((word) => word !== 'pipefail' && word !== '-o');
  return parseArguments(withoutOption, '--rcfile -O', 0);
}

export const SHELL: TaskRunner = {
  triggers: [],
  expand(args, place, program) {
    const inline = inlineScript(program, args, place.directory);
    if (inline) return [inline];
    const parsed = parseShellArguments(args);
    const [path, ...rest] = parsed.rest;
    if (!path || !(path.includes('/') || hasShellSuffix(path))) return undefined;
    if (path.endsWith('gradlew') || path.endsWith('mvnw')) return [call(parsed.rest, place.directory)];
    return [projectScript(path, rest, place, hasLetter(parsed, 'e'))];
  },
};

export const PYTHON_INTERPRETER: TaskRunner = {
  get triggers() {
    return wordsOf(`${modules()} ${HANDED_OVER} ${SCRIPT_WORDS}`);
  },
  expand(args, place) {
    const parsed = parseArguments(args, '-W -X', 0);
    const [module, ...rest] = parsed.rest;
    if (!module || hasLetter(parsed, 'c')) return undefined;
    if (!hasLetter(parsed, 'm')) return runFile(parsed.rest, place);
    return isListed(modules(), module)
      ? [call([PROGRAM_OF_MODULE.get(module) ?? module, ...rest], place.directory)]
      : undefined;
  },
};

function modules(): WordList {
  return `${Object.keys(PYTHON).join(' ')} ${OTHER_MODULES}`;
}

/** node, ruby, php and their like. */
export const INTERPRETER: TaskRunner = {
  triggers: wordsOf(`--run ${HANDED_OVER} ${SCRIPT_WORDS}`),
  expand(args, place) {
    const parsed = parseArguments(args, '-r --require --import --loader --env-file -I -d', 0);
    const [name, ...rest] = parsed.rest;
    if (!name || hasFlag(parsed, '-e --eval -p --print --watch')) return undefined;
    if (hasFlag(parsed, '--run'))
      return [
        packageScript(
          'node --run',
          name,
          rest.filter((word) => word !== '--'),
          place,
        ),
      ];
    return runFile(parsed.rest, place);
  },
};

function runFile([path = '', ...args]: string[], place: Place): Action[] | undefined {
  if (isListed(HANDED_OVER, path)) {
    return [call([path.replace(/\.[cm]?js$/, ''), ...args], place.directory)];
  }
  const mayCheck = isListed(SCRIPT_WORDS, path) || isListed(SCRIPT_WORDS, args[0]);
  return mayCheck ? [{ ...projectScript(path, args, place), read: undefined }] : undefined;
}
