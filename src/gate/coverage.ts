import { basename, resolve } from 'node:path';
import type { Receipt } from '../receipts/types.js';
import type { Category, Step } from '../runners/types.js';
import { checkKey } from './checks.js';
import { mayShareLanguage, portionOf, programOf } from './names.js';
import { hasTestFileName, isWithin } from './paths.js';
import type { Run } from './runs.js';

type Scoped = Pick<Run, 'receipt' | 'step' | 'check'> & Partial<Pick<Run, 'result'>>;

/** Whether a pass of `wide` says all that a run of `narrow` could about the category. */
export function covers(wide: Scoped, narrow: Scoped, category: Category | undefined): boolean {
  if (wide.check === narrow.check) return true;
  if (category === undefined || !coversPlace(wide.step, narrow.step)) return false;
  return category === 'test' ? coversTests(wide, narrow) : coversAnalysis(wide.step, narrow.step, category);
}

/** Without the filtered runs that a later pass covered, such as one test file before the whole suite. Oldest first. */
export function unreplaced(receipts: Receipt[]): Receipt[] {
  const runs = receipts.map((receipt) =>
    receipt.steps.map((step) => ({ receipt, step, check: checkKey(receipt, step) })),
  );
  return receipts.filter((_, index) => {
    const passes = runs.slice(index + 1).flatMap((later) => later.filter(({ step }) => step.outcome === 'passed'));
    const isReplaced = (run: Scoped) => {
      const [category] = run.step.categories;
      const isCover = (pass: Scoped) => pass.step.categories[0] === category && covers(pass, run, category);
      return run.step.filters.length > 0 && passes.some(isCover);
    };
    return !runs[index]?.every(isReplaced);
  });
}

/** Whether two filtered runs may be of the same tests, as `-k adds` and `test_sum.py` may. */
export function mayOverlap(one: Step, other: Step): boolean {
  if (one.runner !== other.runner || !(coversPlace(one, other) || coversPlace(other, one))) return false;
  const [files, otherFiles] = [testFilesOf(one), testFilesOf(other)];
  return files.length === 0 || otherFiles.length === 0 || files.some((file) => otherFiles.includes(file));
}

/** The names, without folders, of the test files that a step is limited to. */
export function testFilesOf(step: Step): string[] {
  return step.filters.map((filter) => basename(pathOf(filter))).filter(hasTestFileName);
}

function coversAnalysis(wide: Step, narrow: Step, category: Category): boolean {
  if (!wide.categories.includes(category)) {
    // A test filter picks what runs, not what is compiled. But a type check makes no bundle.
    const makesLess = wide.categories.includes('typecheck') && programOf(wide) !== programOf(narrow);
    return !makesLess && mayShareLanguage(wide, narrow);
  }
  const [widePortion, narrowPortion] = [portionOf(wide), portionOf(narrow)];
  if (!coversFilters(wide, narrow) || (widePortion && narrowPortion && widePortion !== narrowPortion)) return false;
  if (category !== 'lint') return mayShareLanguage(wide, narrow);
  return wide.runner === narrow.runner || wide.unresolved || narrow.unresolved;
}

function coversTests(wide: Scoped, narrow: Scoped): boolean {
  if (!mayShareLanguage(wide.step, narrow.step) || !coversFilters(wide.step, narrow.step)) return false;
  const [widePortion, narrowPortion] = [portionOf(wide.step), portionOf(narrow.step)];
  if (widePortion === narrowPortion) return true;
  // A file run by hand belongs to some suite, and nothing says that it is not this one.
  if (widePortion !== undefined) return narrowPortion === undefined && narrow.step.filters.length > 0;
  const needsOwnRunner = narrowPortion === 'e2e' && !wide.step.unresolved && !narrow.step.unresolved;
  if (needsOwnRunner && wide.step.runner !== narrow.step.runner) return false;
  return !disagreeOnOneTree(wide, narrow);
}

/** Had the default task held that suite, it would have failed on the same code too. */
function disagreeOnOneTree(passed: Scoped, other: Scoped): boolean {
  const { after } = other.receipt;
  return other.result === 'failed' && after !== undefined && after === passed.receipt.after;
}

function coversFilters(wide: Step, narrow: Step): boolean {
  if (wide.filters.length === 0) return true;
  if (narrow.filters.length === 0) return false;
  const holds = (outer: string, inner: string) =>
    outer === inner || isWithin(resolve(wide.directory, outer), resolve(narrow.directory, pathOf(inner)));
  const [widePaths, wideNames] = splitFilters(wide);
  const [narrowPaths, narrowNames] = splitFilters(narrow);
  if (!wideNames.every((name) => narrowNames.includes(name))) return false;
  if (widePaths.length === 0) return true;
  return narrowPaths.length > 0 && narrowPaths.every((inner) => widePaths.some((outer) => holds(outer, inner)));
}

/** Paths add to a run, and names take away from it. */
function splitFilters({ filters }: Step): [paths: string[], names: string[]] {
  const isPath = (filter: string) => !filter.startsWith('-') && /\/|\.[a-z]+(:|$)/.test(filter);
  return [filters.filter(isPath), filters.filter((filter) => !isPath(filter))];
}

function coversPlace(wide: Step, narrow: Step): boolean {
  if (wide.packages.length > 0) {
    if (narrow.packages.length === 0) return wide.packages.some((name) => holdsFolder(wide, name, narrow.directory));
    const holds = (outer: string, inner: string) =>
      outer === inner ||
      ((outer.endsWith('...') || !inner.endsWith('...')) && holdsFolder(wide, outer, folderOf(narrow, inner)));
    return narrow.packages.every((inner) => wide.packages.some((outer) => holds(outer, inner)));
  }
  if (isWithin(wide.directory, narrow.directory)) return true;
  // `pytest api/test_a.py` or `pnpm --filter api test` from the root, then the whole of `api` from inside it.
  const targets = narrow.packages.length > 0 ? narrow.packages : splitFilters(narrow)[0];
  const isInside = (target: string) =>
    isWithin(wide.directory, folderOf(narrow, target)) || basename(target) === basename(wide.directory);
  return targets.length > 0 && targets.every(isInside);
}

function holdsFolder(step: Step, packageName: string, folder: string): boolean {
  const isName = packageName.startsWith('@') || !packageName.includes('/');
  if (isName && basename(packageName) === basename(folder)) return true;
  return isWithin(folderOf(step, packageName), folder);
}

/** Go writes "this folder and all below" as `./api/...`. */
function folderOf(step: Step, target: string): string {
  return resolve(step.directory, pathOf(target).replace(/\.\.\.$/, ''));
}

/** Without the test or line that may follow it: `test_sum.py::adds`, `sum_spec.rb:12`. */
function pathOf(filter: string): string {
  return filter.replace(/(::|:\d).*/s, '');
}
