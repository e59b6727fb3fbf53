import { CATEGORIES } from '../../types.js';
import { FAILED, NO_TESTS } from '../tally.js';
import type { Tool } from '../types.js';

/** The JVM and .NET. */
export const MANAGED: Tool[] = [
  {
    // The line for each class goes on with its time; only a module's total ends after the numbers.
    runners: ['mvn'],
    categories: ['test'],
    perPackage: true,
    summaries: [{ hint: 'Tests run: ', line: /^(?:\[\w+\] )?(?<list>Tests run: \d+(?:, \w+: \d+)+)$/ }],
    problems: [{ hint: ' <<< ', line: /^(?:\[ERROR\] )?(?!\[|Tests run)(?<name>\S+) .*<<< (?:FAILURE|ERROR)!$/ }],
  },
  {
    runners: ['mvn'],
    categories: [...CATEGORIES],
    exits: [
      { hint: 'BUILD SUCCESS', line: /^\[INFO\] BUILD SUCCESS$/ },
      { hint: 'BUILD FAILURE', line: /^\[INFO\] BUILD FAILURE$/, gives: FAILED },
    ],
    problems: [{ hint: '.java:[', line: /^\[ERROR\] \S+\.java:\[\d+,\d+\]/ }],
  },
  {
    // It counts only the tasks that had failures.
    runners: ['gradle'],
    categories: ['test'],
    summaries: [{ hint: ' completed, ', line: /^\d+ tests? completed, (?<broken>\d+) failed/ }],
    problems: [{ hint: ' FAILED', line: /^(?<name>[^>].* > .+) FAILED$/ }],
  },
  {
    runners: ['gradle'],
    categories: [...CATEGORIES],
    exits: [
      { hint: 'BUILD SUCCESSFUL', line: /^BUILD SUCCESSFUL in / },
      { hint: 'BUILD FAILED', line: /^BUILD FAILED in /, gives: FAILED },
    ],
  },
  {
    runners: ['sbt'],
    categories: ['test'],
    perPackage: true,
    summaries: [{ hint: 'Tests: succeeded', line: /^\[info\] Tests: (?<list>succeeded \d+, .*)$/ }],
    problems: [{ hint: '*** FAILED ***', line: /^\[info\] +- (?<name>.+) \*{3} FAILED \*{3}/ }],
  },
  {
    runners: ['dotnet test'],
    categories: ['test'],
    perPackage: true,
    summaries: [
      { hint: '- Failed: ', line: /^(?:Passed|Failed|Skipped)! +- (?<list>Failed: .*Total: +\d+)/ },
      { hint: 'Test summary: ', line: /^Test summary: (?<list>total: .*skipped: \d+)/ },
      { hint: 'No test matches', line: /^No test matches the given testcase filter/, gives: NO_TESTS },
    ],
    problems: [{ hint: 'Failed ', line: /^Failed (?<name>.+) \[[<\d][\w ]*s\]$/ }],
  },
  {
    runners: ['dotnet build', 'msbuild'],
    categories: ['build', 'typecheck'],
    summaries: [
      { hint: 'Build succeeded', line: /^Build succeeded(?:\.$| in | with )/ },
      { hint: 'Build FAILED', line: /^Build FAILED\.$/, gives: FAILED },
    ],
  },
  {
    runners: ['dotnet', 'msbuild'],
    categories: ['build', 'typecheck', 'test'],
    problems: [{ hint: ': error CS', line: /\(\d+,\d+\): error CS\d+: / }],
  },
];
