import { FAILED } from '../tally.js';
import type { Tool } from '../types.js';

/** Type checkers, linters, formatters and bundlers. Warnings alone are no failure. */
export const ANALYSERS: Tool[] = [
  {
    runners: ['tsc', 'vue-tsc', 'tsgo'],
    categories: ['typecheck', 'build'],
    quiet: true,
    summaries: [
      { hint: 'Found ', line: /^Found (?<broken>\d+) errors? in (?:\d+ files\.|the same file, .*|\S+:\d+)$/ },
    ],
    problems: [{ hint: 'error TS', line: /^(?:\S.*(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: / }],
  },
  {
    runners: ['svelte-check'],
    categories: ['typecheck'],
    summaries: [{ hint: 'svelte-check found', line: /^svelte-check found (?<broken>\d+) errors?/ }],
  },
  {
    runners: ['mypy'],
    categories: ['typecheck'],
    summaries: [
      { hint: 'Success: no issues', line: /^Success: no issues found in \d+ source files?$/ },
      { hint: 'Found ', line: /^Found (?<broken>\d+) errors? in \d+ files? \(/ },
    ],
    problems: [{ hint: ': error: ', line: /^\S+\.pyi?:[\d:]+ error: / }],
  },
  {
    runners: ['pyright', 'basedpyright'],
    categories: ['typecheck'],
    summaries: [{ hint: ' warning', line: /^(?<broken>\d+) errors?, \d+ warnings?, \d+ (?:informations?|notes?)$/ }],
    problems: [{ hint: ' - error: ', line: /^\S+\.pyi?:\d+:\d+ - error: / }],
  },
  {
    runners: ['eslint', 'stylelint'],
    categories: ['lint'],
    quiet: true,
    summaries: [
      { hint: ' problem', line: /^[✖⚠] \d+ problems? \((?<broken>\d+) errors?, \d+ warnings?\)$/ },
      { hint: 'too many warnings', line: /^ESLint found too many warnings/, gives: FAILED },
      { hint: 'No ESLint warnings', line: /^✔ No ESLint warnings or errors$/ },
    ],
    problems: [{ hint: '  error  ', line: /^\d+:\d+ +error {2}/ }],
  },
  {
    runners: ['biome'],
    categories: ['lint'],
    summaries: [
      { hint: 'Checked ', line: /^Checked \d+ files? in \S+\. (?:No fixes|Fixed)/ },
      { hint: ' were emitted while', line: /^[×✖] Some (?:errors|warnings) were emitted while/, gives: FAILED },
    ],
    problems: [{ hint: ' ━━━', line: /^\S+ (?:(?:lint|assist)\/\S+|format|parse|organizeImports) .*━$/ }],
  },
  {
    runners: ['oxlint'],
    categories: ['lint'],
    summaries: [{ hint: 'Found ', line: /^Found \d+ warnings? and (?<broken>\d+) errors?\.$/ }],
  },
  {
    runners: ['prettier'],
    categories: ['lint'],
    summaries: [
      { hint: 'All matched files use', line: /^All matched files use Prettier code style!$/ },
      { hint: 'Code style issues found', line: /^\[warn\] Code style issues found in/, gives: FAILED },
    ],
  },
  {
    // Biome says `Found 2 errors.` too, and ty shares the line for a pass.
    runners: ['ruff', 'biome'],
    categories: ['lint'],
    summaries: [{ hint: 'Found ', line: /^Found (?<broken>\d+) errors?\.$/ }],
  },
  {
    runners: ['ruff', 'ty'],
    categories: ['lint', 'typecheck'],
    summaries: [
      { hint: 'All checks passed!', line: /^All checks passed!$/ },
      { hint: ' remaining).', line: /^Found \d+ errors? \(\d+ fixed, (?<broken>\d+) remaining\)\.$/ },
    ],
  },
  {
    runners: ['ruff', 'black'],
    categories: ['lint'],
    summaries: [
      { hint: ' would be reformatted', line: /^(?<broken>\d+) files? would be reformatted/ },
      { hint: ' already formatted', line: /^\d+ files? already formatted$/ },
      { hint: ' would be left unchanged', line: /^\d+ files? would be left unchanged\.$/ },
    ],
  },
  {
    runners: ['ruff', 'flake8', 'pylint'],
    categories: ['lint'],
    problems: [{ hint: '.py:', line: /^(?:\S+\.py:\d+:\d+: [A-Z]+\d+|--> \S+\.py:\d+:\d+$)/ }],
  },
  {
    runners: ['golangci-lint'],
    categories: ['lint'],
    summaries: [{ hint: ' issues', line: /^(?<broken>\d+) issues[.:]$/ }],
    problems: [{ hint: '.go:', line: /^\S+\.go:[\d:]+ .* \(\w+\)$/ }],
  },
  {
    // With `-l` they list the files that need formatting, and exit 0 all the same.
    runners: ['gofmt', 'gofumpt', 'goimports'],
    categories: ['lint'],
    quiet: true,
    summaries: [{ hint: '.go', line: /^(?!(?:\S*\/)?(?:vendor|testdata)\/)[\w./-]+\.go$/, gives: FAILED }],
  },
  {
    runners: ['cargo fmt', 'rustfmt'],
    categories: ['lint'],
    problems: [{ hint: 'Diff in ', line: /^Diff in .+\.rs(?::| at line )\d+:$/ }],
  },
  {
    runners: ['rubocop'],
    categories: ['lint'],
    summaries: [
      { hint: ' inspected, ', line: /^\d+ files? inspected, (?:no|(?<broken>\d+)) offenses? detected(?!.* corrected)/ },
    ],
  },
  {
    runners: ['phpstan'],
    categories: ['lint', 'typecheck'],
    summaries: [
      { hint: '[OK] No errors', line: /^\[OK\] No errors$/ },
      { hint: '[ERROR] Found ', line: /^\[ERROR\] Found (?<broken>\d+) errors?$/ },
    ],
  },
  {
    runners: ['dart analyze', 'flutter analyze'],
    categories: ['lint', 'typecheck'],
    summaries: [{ hint: 'No issues found!', line: /^No issues found!/ }],
  },
  {
    runners: ['pre-commit', 'prek'],
    categories: ['lint'],
    perPackage: true,
    summaries: [
      { hint: '...Passed', line: /[^.]\.+Passed$/ },
      { hint: '...Failed', line: /[^.]\.+Failed$/, gives: FAILED },
    ],
  },
  {
    runners: ['shellcheck'],
    categories: ['lint'],
    problems: [
      { hint: '^ SC', line: /^\^-*\^ SC\d+/ },
      { hint: '^-- SC', line: /^\^-- SC\d+/ },
    ],
  },
  {
    // Frameworks print the words of the bundler inside them, so these belong to any build.
    runners: [],
    categories: ['build'],
    summaries: [
      { hint: ' built in ', line: /^✓ built in [\d.]+m?s?/ },
      { hint: 'error during build', line: /^error during build:$/, gives: FAILED },
      {
        hint: ' compiled ',
        line: /^(?:webpack|Rspack) .*compiled (?:successfully|with (?:(?<broken>\d+) errors?|\d+ warnings?))/,
      },
      { hint: 'Compiled successfully', line: /^(?:✓ )?Compiled successfully/ },
      { hint: 'prerendered as static', line: /^○ +\(Static\) +prerendered as static/ },
      { hint: 'Failed to ', line: /^Failed to (?:compile|type check)\.$/, gives: FAILED },
      { hint: 'Build error occurred', line: /^> Build error occurred$/, gives: FAILED },
      { hint: 'Build success in', line: /^[A-Z]{3} .*Build success in \d+ms$/ },
      { hint: 'Build complete', line: /^(?:✔ )?Build complete(?:!| in )/ },
      { hint: '[build] Complete!', line: /^[\d:]+ \[build\] Complete!$/ },
      { hint: 'Successfully built ', line: /^Successfully built \S+\.(?:whl|tar\.gz)/ },
      { hint: 'BUILD SUCCEEDED', line: /^\*\* BUILD SUCCEEDED \*\*/ },
      { hint: 'BUILD FAILED', line: /^\*\* BUILD FAILED \*\*/, gives: FAILED },
      { hint: '[100%] Built target', line: /^\[100%\] Built target / },
      { hint: 'ninja: build stopped', line: /^ninja: build stopped: subcommand failed/, gives: FAILED },
    ],
    problems: [{ hint: 'error: ', line: /^\S+\.(?:c|cc|cpp|h|hpp|m|swift|java):[\d:]+ (?:fatal )?error: / }],
  },
];
