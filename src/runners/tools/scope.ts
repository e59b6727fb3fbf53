import { posix } from 'node:path';
import { type Arguments, type Flag, flagsIn, hasFlag, isListed, valuesOf } from '../arguments.js';
import { type Files, within } from '../files.js';
import { suiteIn } from '../names.js';
import { newStep } from '../step.js';
import type { Place } from '../tasks/types.js';
import type { Step } from '../types.js';
import type { ToolMatch } from './match.js';
import type { Tool } from './types.js';

const TEST_FOLDERS = 'test tests spec specs __tests__ t';
/** Folders that by custom hold all of a project's code, or all of its tests. */
const WHOLE_FOLDERS = `. ... all src source sources lib ${TEST_FOLDERS}`;
const NOT_TESTS = '.* __* conftest.py fixtures support helper* *_helper.rb setup.* *.md *.json';
const WHOLE_PACKAGES = '. ... //... all *.sln *.slnx';
/** The value of a flag that the table does not know, more likely than the name of a test. */
const SETTING = /^(?:\d+(?:\.\d+)?(?:ms|s|m|%)?|true|false|auto|none|-|)$/;
const MANIFEST = /\.(?:json|toml|xml)$/;

/** The step that a matched call makes: where it runs and how much it covers. */
export function toStep({ tool, runner, parsed }: ToolMatch, place: Place): Step {
  const directory = directoryOf(tool, parsed, place.directory);
  const { packages, filters: named } = scopeOf(tool, parsed, directory);
  const filters = tool.category === 'test' && listsEveryTest(named, directory, place.files) ? [] : named;
  const writes = tool.writes === true || tool.category === 'build' || hasFlag(parsed, tool.writes);
  return newStep(runner, directory, {
    categories: [tool.category],
    implies: tool.implies ?? [],
    packages,
    filters,
    suite: tool.category === 'test' ? (tool.suite ?? suiteOf(parsed, [...filters, ...packages])) : undefined,
    writes,
    readsProse: tool.readsProse === true,
  });
}

export function scopeOf(tool: Tool, parsed: Arguments, directory: string): Pick<Step, 'packages' | 'filters'> {
  const operands = tool.operands === 'ignored' ? [] : parsed.operands.filter((operand) => !SETTING.test(operand));
  const isPackage = (operand: string) =>
    Boolean(tool.goals) || (tool.operands === 'packages' && !operand.endsWith('.go'));
  const packages = [...valuesOf(parsed, tool.packages), ...operands.filter(isPackage)];
  const paths = operands.filter((operand) => !isPackage(operand));
  const filters = [
    ...(paths.some((path) => coversAll(path, directory)) ? [] : paths),
    ...flagsIn(parsed, tool.filters).flatMap((flag) => (narrows(flag, directory) ? (flag.value ?? []) : [])),
    ...flagsIn(parsed, tool.subsets).map(({ name }) => name),
    ...parsed.rest,
  ];
  return { packages: packages.some((name) => isListed(WHOLE_PACKAGES, tidyPath(name))) ? [] : packages, filters };
}

function directoryOf(tool: Tool, parsed: Arguments, from: string): string {
  const target = valuesOf(parsed, tool.directory).at(-1);
  if (target === undefined) return from;
  return within(from, MANIFEST.test(target) ? posix.dirname(target) : target);
}

/** `.`, `tests/` and `test/*.js` leave nothing out. */
function coversAll(path: string, directory: string): boolean {
  const segments = tidyPath(posix.isAbsolute(path) ? posix.relative(directory, path) : path).split('/');
  const firstGlob = segments.findIndex((segment) => segment.includes('*'));
  const folder = firstGlob === -1 ? segments : segments.slice(0, firstGlob);
  const takesEveryFile = firstGlob === -1 || segments.slice(firstGlob).every(isWideGlob);
  return takesEveryFile && isListed(WHOLE_FOLDERS, folder.join('/').toLowerCase() || '.');
}

/** The recorder sees `test/*.js` after the shell has expanded it. */
function listsEveryTest(filters: string[], directory: string, files: Files): boolean {
  const [folder = '', ...others] = new Set(filters.map((path) => posix.dirname(tidyPath(path))));
  if (others.length > 0 || !isListed(TEST_FOLDERS, folder)) return false;
  const listed = new Set(filters.map((path) => posix.basename(path)));
  const tests = files.list(within(directory, folder)).filter((name) => !isListed(NOT_TESTS, name));
  return tests.length === listed.size && tests.every((name) => listed.has(name));
}

function isWideGlob(segment: string): boolean {
  return /^(?:test_?)?\*+(?:_test|_spec)?(?:\.|$)/.test(segment);
}

/** Leaving out a group (`-m "not slow"`) is how many projects run their whole suite. */
function narrows({ name, value = '' }: Flag, directory: string): boolean {
  const onlyExcludes = name === '-m' && value.split(' and ').every((term) => term.startsWith('not '));
  return !onlyExcludes && !coversAll(value, directory);
}

function tidyPath(path: string): string {
  return path.replace(/^\.\//, '').replace(/\/$/, '') || '.';
}

/** The suite that all the filters lie in, or that the config file or build tag is named for. */
function suiteOf(parsed: Arguments, limits: string[]): string | undefined {
  const hints = limits.length > 0 ? limits : valuesOf(parsed, '-c --config');
  const suites = new Set(hints.map(suiteIn));
  return suites.size === 1 ? [...suites][0] : undefined;
}
