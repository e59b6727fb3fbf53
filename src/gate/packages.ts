import { basename, dirname, join, relative } from 'node:path';
import { mentions, suiteNamed, wordsOf } from './names.js';
import { hasTestFileName, isWithin } from './paths.js';
import type { Run } from './runs.js';
import type { Evidence } from './types.js';

const MANIFESTS =
  'package.json Cargo.toml pyproject.toml go.mod pom.xml build.gradle build.gradle.kts composer.json Gemfile mix.exs ' +
  'pubspec.yaml Package.swift';
const PACKAGE_PARENTS = '. packages apps crates libs services modules';
const E2E_FOLDERS = 'e2e test/e2e tests/e2e cypress';
/** Words in the name of a test or a package that somebody may call end-to-end. */
const BROAD_TESTS = 'e2e playwright cypress browser system feature features acceptance integration functional smoke';

/**
 * The agent changed the package that the subject names, and the run stayed within others. Without that change, "the auth
 * tests" may as well be some tests of the package that ran.
 */
export function ranOtherPackages({ step }: Run, subject: string, evidence: Evidence): boolean {
  const [claimed] = packagesNamed(subject, evidence);
  if (!claimed || !step.categories.includes('test')) return false;
  const isOther = (folder: string) =>
    isPackage(folder, evidence) && !isWithin(folder, claimed) && !isWithin(claimed, folder) && !holdsOnlyTests(folder);
  const isElsewhere = (name: string) => [join(step.directory, name), ...packagesNamed(name, evidence)].some(isOther);
  if (!(step.packages.length > 0 ? step.packages.every(isElsewhere) : isOther(step.directory))) return false;
  return evidence.agentChanges(evidence.workTree).some((path) => isWithin(claimed, join(evidence.workTree, path)));
}

/** The run was red, but its output shows that the package which the subject names was green. */
export function failedElsewhere(run: Run, subject: string, evidence: Evidence): boolean {
  const { parts, failures } = run.step;
  const isNamed = (text: string) => mentions(wordsOf(text), subject);
  if (failures.some(isNamed)) return false;
  if (parts) return parts.passed.some(isNamed) && !parts.failed.some(isNamed);

  // One runner for the whole workspace names each failure by its path.
  const [claimed] = packagesNamed(subject, evidence);
  const { counts, directory, packages, filters } = run.step;
  if (!claimed || !isWithin(directory, claimed) || packages.length + filters.length > 0) return false;
  const parent = relative(directory, dirname(claimed));
  const isInSibling = (failure: string) => {
    const [folder] = relative(parent, fileOf(failure) ?? parent).split('/');
    return Boolean(folder) && folder !== '..' && isPackage(join(dirname(claimed), `${folder}`), evidence);
  };
  return Boolean(counts?.passed && counts.failed) && failures.length === counts?.failed && failures.every(isInSibling);
}

/** The subject is the e2e suite, and a test failed whose file is plainly no part of it. */
export function failedOutsideSuite({ step }: Run, subject: string, { exists }: Evidence): boolean {
  const isBroad = (name: string) => BROAD_TESTS.split(' ').some((word) => wordsOf(name).includes(word));
  if (suiteNamed(subject) !== 'e2e' || isBroad(`${step.runner} ${step.suite} ${basename(step.directory)}`))
    return false;
  const hasOwnFolder = E2E_FOLDERS.split(' ').some((folder) => exists?.(join(step.directory, folder)));
  return step.failures.some((failure) => {
    const file = fileOf(failure);
    return file !== undefined && !isBroad(failure) && (hasOwnFolder || /(^|\/)(src|unit)\//.test(file));
  });
}

function packagesNamed(name: string, evidence: Evidence): string[] {
  if (holdsOnlyTests(name)) return [];
  const folders = PACKAGE_PARENTS.split(' ').map((parent) => join(evidence.workTree, parent, basename(name)));
  return folders.filter((folder) => folder !== evidence.workTree && isPackage(folder, evidence));
}

function isPackage(folder: string, { exists }: Evidence): boolean {
  return MANIFESTS.split(' ').some((manifest) => exists?.(join(folder, manifest)));
}

/** A package such as `e2e` or `web-tests` tests the others. */
function holdsOnlyTests(folder: string): boolean {
  return /test|spec/i.test(basename(folder)) || suiteNamed(basename(folder)) !== undefined;
}

function fileOf(failure: string): string | undefined {
  return failure.split(/\s|::/).find((word) => word.includes('/') && hasTestFileName(word));
}
