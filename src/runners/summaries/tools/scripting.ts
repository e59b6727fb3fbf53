import { FAILED, NO_TESTS } from '../tally.js';
import type { Tool } from '../types.js';

/** Ruby, PHP, Elixir, Dart, Perl and shell. */
export const SCRIPTING: Tool[] = [
  {
    runners: ['rspec'],
    categories: ['test'],
    summaries: [
      {
        hint: ' example',
        line: /^(?<list>\d+ examples?, \d+ failures?(?:, \d+ pending)?)(?:, (?<broken>\d+) errors? occurred.*)?$/,
      },
    ],
    problems: [
      { hint: 'rspec ', line: /^rspec '?\.\/\S+ # (?<name>.+)$/ },
      { hint: 'Failure/Error:', line: /^Failure\/Error:/ },
    ],
  },
  {
    runners: ['minitest'],
    categories: ['test'],
    summaries: [{ hint: ' assertions, ', line: /^(?<list>\d+ (?:runs|tests), \d+ assertions, \d+ failures, .*)$/ }],
    problems: [{ hint: '#test_', line: /^(?<name>[\w:]+#test_.+?)(?: \[.+\])?:$/ }],
  },
  {
    runners: ['phpunit'],
    categories: ['test'],
    summaries: [
      { hint: 'OK (', line: /^OK \((?<passed>\d+) tests?, \d+ assertions?\)$/ },
      { hint: ', Assertions: ', line: /^(?<list>Tests: \d+, Assertions: .*)\.$/ },
      { hint: 'No tests executed!', line: /^No tests executed!$/, gives: NO_TESTS },
    ],
    problems: [{ hint: '::', line: /^\d+\) (?<name>[\w\\]+::\w+.*)$/ }],
  },
  {
    runners: ['pest'],
    categories: ['test'],
    summaries: [{ hint: ' assertions)', line: /^Tests: +(?<list>\d.*) \(\d+ assertions\)$/ }],
    problems: [{ hint: 'FAILED  ', line: /^FAILED {2}(?<name>\S+ > .+?)(?: {2}.*)?$/ }],
  },
  {
    // bats ends in the same words as ExUnit.
    runners: ['mix test', 'bats'],
    categories: ['test'],
    perPackage: true,
    summaries: [
      {
        hint: ' failure',
        line: /^(?<list>(?:\d+ (?:doctests?|propert(?:y|ies)|tests?), )+\d+ failures?(?:, \d+ [a-z ]+)*)(?: \(.*\))?$/,
      },
    ],
    problems: [{ hint: 'test ', line: /^\d+\) (?:doc)?test (?<name>.+ \([\w.]+\))$/ }],
  },
  {
    runners: ['dart test', 'flutter test'],
    categories: ['test'],
    summaries: [
      { hint: ': All tests passed!', line: /^[\d:]+ \+(?<passed>\d+)(?: ~(?<skipped>\d+))?: All tests passed!$/ },
      {
        hint: ': Some tests failed.',
        line: /^[\d:]+ \+(?<passed>\d+)(?: ~(?<skipped>\d+))? -(?<failed>\d+): Some tests failed\.$/,
      },
    ],
    problems: [{ hint: ' [E]', line: /^[\d:]+ \+[\d ~-]+: (?<name>.+) \[E\]$/ }],
  },
  {
    runners: ['prove'],
    categories: ['test'],
    summaries: [{ hint: 'Result: FAIL', line: /^Result: FAIL$/, gives: FAILED }],
    block: [
      { hint: ', Tests=', line: /^Files=\d+, Tests=(?<total>\d+),/ },
      { hint: 'Result: ', line: /^Result: (?:PASS|NOTESTS)$/, gives: { failed: 0 } },
    ],
    problems: [{ hint: 'Failed test ', line: /^# +Failed test '(?<name>.+)'$/ }],
  },
];
