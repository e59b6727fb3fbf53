import { FAILED, NO_TESTS } from '../tally.js';
import type { Tool } from '../types.js';

/** Go, Rust, C, C++ and Swift. */
export const NATIVE: Tool[] = [
  {
    // Its lines are about packages, so they count nothing.
    runners: ['go test'],
    categories: ['test'],
    perPackage: true,
    summaries: [
      { hint: 'ok  ', line: /^ok {2}\s+(?<name>\S+)\s+(?:[\d.]+s|\(cached\))(?!.*\[no tests to run\])/ },
      { hint: '[no test', line: /^(?:ok|\?) {2}.*\[no test(?:s to run| files)\]$/, gives: NO_TESTS },
      { hint: 'FAIL', line: /^FAIL\s+(?<name>[^\s.]\S*)\s+(?:[\d.]+s|\[(?:build|setup) failed\])$/, gives: FAILED },
    ],
    exits: [{ hint: 'FAIL', line: /^FAIL$/, gives: FAILED }],
  },
  {
    runners: ['gotestsum'],
    categories: ['test'],
    wraps: true,
    summaries: [{ hint: 'DONE ', line: /^DONE (?<list>\d+ tests?.*) in [\d.]+m?s$/ }],
  },
  {
    runners: ['go test', 'gotestsum'],
    categories: ['test'],
    problems: [{ hint: '--- FAIL: ', line: /^--- FAIL: (?<name>\S+)/ }],
  },
  {
    runners: ['go build', 'go vet'],
    categories: ['build', 'lint', 'typecheck'],
    quiet: true,
    problems: [{ hint: '.go:', line: /^(?:vet: )?\S+\.go:\d+:\d+: / }],
  },
  {
    runners: ['cargo test'],
    categories: ['test'],
    perPackage: true,
    summaries: [{ hint: 'test result: ', line: /^test result: (?:ok|FAILED)\. (?<list>\d+ passed;.*)$/ }],
    problems: [
      { hint: ' ... FAILED', line: /^test (?<name>.+?)(?: - should panic)? \.\.\. FAILED$/ },
      { hint: ' failed', line: /^error: (?:(?:doc)?test failed, to rerun|\d+ targets? failed:)/ },
      { hint: ' stdout ----', line: /^---- (?<name>.+) stdout ----$/ },
    ],
  },
  {
    runners: ['cargo nextest'],
    categories: ['test'],
    wraps: true,
    summaries: [{ hint: 'Summary [', line: /^Summary \[ *[\d.]+s\] [\d/]+ tests? run: (?<list>.*)$/ }],
    problems: [{ hint: 'FAIL [', line: /^FAIL \[ *[\d.]+s\] (?:\([ \d/─]+\) )?(?<name>.+)$/ }],
  },
  {
    runners: ['cargo'],
    categories: ['build', 'lint', 'typecheck', 'test'],
    summaries: [{ hint: 'error: could not compile', line: /^error: could not compile `/, gives: FAILED }],
    problems: [{ hint: 'error[E', line: /^error\[E\d+\]: / }],
  },
  {
    // `cargo test` prints it too, before any test has run.
    runners: ['cargo build', 'cargo check', 'cargo clippy', 'cargo doc'],
    categories: ['build', 'lint', 'typecheck'],
    summaries: [{ hint: ' target(s) in ', line: /^Finished .* target\(s\) in / }],
  },
  {
    runners: ['ctest'],
    categories: ['test'],
    wraps: true,
    summaries: [
      { hint: '% tests passed', line: /^\d+% tests passed(?:, (?<failed>\d+) tests? failed)? out of (?<total>\d+)$/ },
      { hint: 'No tests were found', line: /^No tests were found!!!$/, gives: NO_TESTS },
    ],
    problems: [{ hint: '***', line: /^\d+\/\d+ +Test +#\d+: (?<name>\S+) \.*\*{3}(?:Failed|Exception|Timeout)/ }],
  },
  {
    runners: ['gtest'],
    categories: ['test'],
    detailsFirst: true,
    block: [
      { hint: '[  PASSED  ]', line: /^\[ {2}PASSED {2}\] (?<passed>\d+) tests?\.$/, gives: { failed: 0 } },
      { hint: '[  SKIPPED ]', line: /^\[ {2}SKIPPED \] (?<skipped>\d+) tests?, listed below/ },
      { hint: '[  FAILED  ]', line: /^\[ {2}FAILED {2}\] (?<failed>\d+) tests?, listed below/ },
    ],
    problems: [{ hint: '[  FAILED  ]', line: /^\[ {2}FAILED {2}\] (?<name>[\w/]+\.[\w/]+)/ }],
  },
  {
    runners: ['catch2'],
    categories: ['test'],
    summaries: [
      { hint: 'All tests passed (', line: /^All tests passed \(\d+ assertions? in (?<passed>\d+) test cases?\)$/ },
      { hint: 'test cases:', line: /^test cases: +\d+ \| +(?<list>.*)$/ },
    ],
  },
  {
    // XCTest repeats its line for each level of suite, so a sum would count tests several times.
    runners: ['swift test', 'xcodebuild'],
    categories: ['test'],
    perPackage: true,
    summaries: [
      { hint: 'Executed ', line: /^Executed \d+ tests?, with (?:\d+ tests? skipped and )?(?<broken>\d+) failures?/ },
      { hint: 'Test run with ', line: /^\S+ +Test run with \d+ tests?.* passed after/ },
      { hint: 'Test run with ', line: /^\S+ +Test run with \d+ tests?.* failed after/, gives: FAILED },
    ],
    problems: [{ hint: "Test Case '", line: /^Test Case '(?<name>.+)' failed/ }],
  },
];
