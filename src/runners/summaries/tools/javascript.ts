import { FAILED, NO_TESTS } from '../tally.js';
import type { Tool } from '../types.js';

export const JAVASCRIPT: Tool[] = [
  {
    runners: ['vitest'],
    categories: ['test'],
    summaries: [
      { hint: 'No test files found', line: /^No test files found(?:, exiting with code \d)?$/, gives: NO_TESTS },
    ],
    block: [
      { hint: 'Test Files ', line: /^Test Files +(?<broken>\d+) failed/ },
      { hint: 'Tests  ', line: /^Tests {2}(?<list>\d+ [a-z].* \(\d+\)|no tests)$/ },
      { hint: 'Errors  ', line: /^Errors {2}(?<broken>\d+) errors?$/ },
    ],
    problems: [{ hint: 'FAIL  ', line: /^FAIL {2}(?<name>.+?)(?: \[ .+ \])?$/ }],
  },
  {
    runners: ['jest'],
    categories: ['test'],
    summaries: [
      { hint: 'No tests found', line: /^No tests found(?:, exiting with code| related to)/, gives: NO_TESTS },
    ],
    block: [
      { hint: 'Test Suites:', line: /^Test Suites: +(?<broken>\d+) failed/ },
      { hint: 'Tests:  ', line: /^Tests: +(?<list>(?:\d+ \w+, )*\d+ total)$/ },
    ],
    problems: [
      { hint: '● Test suite failed', line: /^● Test suite failed to run$/ },
      {
        hint: '● ',
        line: /^● (?!Console$|Test suite failed|Validation |Deprecation |Unrecognized |Invalid )(?<name>.+)$/,
      },
    ],
  },
  {
    // tape ends its TAP in the same words.
    runners: ['node --test', 'tape'],
    categories: ['test'],
    block: [
      { hint: ' pass ', line: /^[#ℹ] pass +(?<passed>\d+)$/ },
      { hint: ' fail ', line: /^[#ℹ] fail +(?<failed>\d+)$/ },
      { hint: '# ok', line: /^# ok$/, gives: { failed: 0 } },
      { hint: ' cancelled ', line: /^[#ℹ] cancelled (?<failed>[1-9]\d*)$/ },
      { hint: ' skipped ', line: /^[#ℹ] skipped (?<skipped>\d+)$/ },
      { hint: ' todo ', line: /^[#ℹ] todo (?<skipped>\d+)$/ },
    ],
    problems: [{ hint: '✖ ', line: /^✖ (?<name>.+) \([\d.]+ms\)$/ }],
  },
  {
    runners: ['bun test'],
    categories: ['test'],
    detailsFirst: true,
    summaries: [
      { hint: 'No tests found!', line: /^No tests found!$/, gives: NO_TESTS },
      { hint: 'The following filters', line: /^The following filters did not match any test files/, gives: NO_TESTS },
      { hint: 'matched 0 tests', line: /^error: regex .* matched 0 tests/, gives: NO_TESTS },
    ],
    block: [
      { hint: ' pass', line: /^(?<passed>\d+) pass$/ },
      { hint: ' skip', line: /^(?<skipped>\d+) skip$/ },
      { hint: ' todo', line: /^(?<skipped>\d+) todo$/ },
      { hint: ' fail', line: /^(?<failed>\d+) fail$/ },
      { hint: ' error', line: /^(?<broken>\d+) errors?$/ },
      { hint: ' across ', line: /^Ran (?<total>\d+) tests? across \d+ files?\./ },
    ],
    problems: [{ hint: '(fail) ', line: /^\(fail\) (?<name>.+?)(?: \[[\d.]+m?s\])?$/ }],
  },
  {
    runners: ['mocha'],
    categories: ['test'],
    vague: true,
    summaries: [{ hint: 'No test files found', line: /^Error: No test files found/, gives: NO_TESTS }],
    block: [
      { hint: ' passing (', line: /^(?<passed>\d+) passing \(\d+\w+\)$/, gives: { failed: 0 } },
      { hint: ' pending', line: /^(?<skipped>\d+) pending$/ },
      { hint: ' failing', line: /^(?<failed>\d+) failing$/ },
    ],
    problems: [{ hint: ') ', line: /^\d+\) (?<name>[^›]*[^›:])$/ }],
  },
  {
    runners: ['ava'],
    categories: ['test'],
    summaries: [
      { hint: 'find any ', line: /^[✘✖] Couldn.t find any (?:files to test|matching tests)/, gives: NO_TESTS },
    ],
    block: [
      { hint: ' failed', line: /^(?<failed>\d+) tests? failed$/ },
      { hint: ' passed', line: /^(?<passed>\d+) tests? passed$/, gives: { failed: 0 } },
      { hint: ' skipped', line: /^(?<skipped>\d+) tests? skipped$/ },
      { hint: ' todo', line: /^(?<skipped>\d+) tests? todo$/ },
      { hint: ' uncaught exception', line: /^(?<broken>\d+) uncaught exceptions?$/ },
    ],
    problems: [{ hint: '[fail]: ', line: /^[✘✖] \[fail\]: (?<name>.+)$/ }],
  },
  {
    runners: ['playwright'],
    categories: ['test'],
    summaries: [{ hint: 'No tests found', line: /^Error: No tests found/, gives: NO_TESTS }],
    block: [
      { hint: ' failed', line: /^(?<failed>\d+) failed$/ },
      { hint: ' flaky', line: /^(?<passed>\d+) flaky$/, gives: { failed: 0 } },
      { hint: ' skipped', line: /^(?<skipped>\d+) skipped$/ },
      { hint: ' passed (', line: /^(?<passed>\d+) passed \([\d.]+(?:ms|s|m|h)\)$/, gives: { failed: 0 } },
    ],
    problems: [{ hint: ' › ', line: /^\d+\) (?<name>.+ › .+?)(?: ─+)?$/ }],
  },
  {
    runners: ['jasmine'],
    categories: ['test'],
    summaries: [
      { hint: ' spec', line: /^(?<list>\d+ specs?, \d+ failures?(?:, \d+ pending)?)(?: specs?)?$/ },
      { hint: 'No specs found', line: /^No specs found$/, gives: NO_TESTS },
    ],
  },
  {
    runners: ['deno test'],
    categories: ['test'],

    summaries: [{ hint: ' passed', line: /^(?:ok|FAILED) \| (?<list>\d+ passed.*) \(\w+\)$/ }],
    problems: [{ hint: ' ... FAILED', line: /^(?<name>.+) \.\.\. FAILED \(\w+\)$/ }],
  },
  {
    runners: ['cypress'],
    categories: ['test'],
    wraps: true,
    summaries: [
      { hint: 'All specs passed!', line: /^[✔√] +All specs passed!/ },
      { hint: ' failed (', line: /^[✖×] +\d+ of \d+ failed \(\d+%\)/, gives: FAILED },
    ],
  },
  {
    runners: ['karma'],
    categories: ['test'],
    summaries: [{ hint: 'TOTAL: ', line: /^TOTAL: (?:(?<failed>\d+) FAILED, )?(?<passed>\d+) SUCCESS$/ }],
  },
  {
    runners: ['node --test', 'tape', 'tap', 'bats'],
    categories: ['test'],
    summaries: [
      {
        hint: '# { total: ',
        line: /^# \{ total: (?<total>\d+), pass: \d+(?:, fail: (?<failed>\d+))?(?:, \w+: (?<skipped>\d+))*? \}$/,
      },
    ],
    problems: [{ hint: 'not ok ', line: /^not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(?<name>.+)$/ }],
  },
];
