import { CATEGORIES } from '../../types.js';
import { FAILED } from '../tally.js';
import type { Tool } from '../types.js';

/** What package managers and task runners say about the tasks that they run. */
export const TASK_RUNNERS: Tool[] = [
  {
    runners: [],
    categories: [...CATEGORIES],
    starts: [
      { hint: '> ', line: /^> (?<place>\S+)@\S* (?<name>\S+)(?: \S+)?$/ },
      { hint: '> ', line: /^> (?<name>[\w:-]+)$/ },
    ],
    exits: [
      { hint: 'Lifecycle script', line: /^npm (?:error|ERR!) Lifecycle script `(?<name>.+)` failed/, gives: FAILED },
      { hint: 'ELIFECYCLE', line: /^\[?ELIFECYCLE\]?\s+(?:Command|Test) failed/, gives: FAILED },
      { hint: 'error Command failed', line: /^error Command failed with exit code/, gives: FAILED },
      { hint: 'Done in ', line: /^(?:✨ +)?Done in [\d.]+s\.$/ },
      { hint: 'error: script "', line: /^error: script "(?<name>.+)" exited with code/, gives: FAILED },
      { hint: ': *** [', line: /^g?make(?:\[\d+\])?: \*{3} \[(?:\S+:\d+: )?(?<name>.+)\] Error \d+$/, gives: FAILED },
      { hint: 'ecipe `', line: /^error: [Rr]ecipe `(?<name>.+)` failed/, gives: FAILED },
      { hint: 'Failed to run task', line: /^task: Failed to run task "(?<name>[^"]+)"/, gives: FAILED },
      { hint: 'husky - ', line: /^husky - pre-commit (?:script failed|hook exited)/, gives: FAILED },
    ],
  },
  {
    runners: [],
    categories: [...CATEGORIES],
    unordered: true,
    starts: [{ hint: '> nx run ', line: /^(?:\S+ )?> nx run (?<place>[^:\s]+):(?<name>\S+)/ }],
    exits: [
      { hint: ' successful, ', line: /^Tasks: +(\d+) successful, \1 total$/ },
      {
        hint: ' exited (',
        line: /^(?:ERROR +)?\S+#(?<name>\S+): +(?:ERROR +)?command \([^)]*?(?<place>[^/)]+)\)/,
        gives: FAILED,
      },
      { hint: 'run failed: ', line: /^ERROR +run failed: command/, gives: FAILED },
      { hint: 'Successfully ran target', line: /^(?:> +)?NX +Successfully ran targets? / },
      { hint: ' failed', line: /^(?:> +)?NX +Running targets? .* failed$/, gives: FAILED },
      {
        hint: '_FIRST_FAIL',
        line: /^\[?ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\]?\s+(?<place>\S+)@\S* (?<name>\S+):/,
        gives: FAILED,
      },
      { hint: 'recursive run" failed', line: /^× "pnpm recursive run" failed in .*\/(?<place>.+)$/, gives: FAILED },
      { hint: ' location', line: /^npm (?:error|ERR!) +(?:at )?location:? .*\/(?<place>.+)$/, gives: FAILED },
      { hint: ': Failed', line: /^(?<place>\S*\/\S+) (?<name>\S+): Failed$/, gives: FAILED },
      { hint: ': Done', line: /^(?<place>\S*\/\S+) (?<name>\S+): Done$/ },
      { hint: 'Exited with code ', line: /^Exited with code (?<broken>\d+)$/ },
      { hint: '" exited with ', line: /^ERROR: "(?<name>.+)" exited with \d+\.$/, gives: FAILED },
      { hint: 'ERROR task failed', line: /^\[(?<name>.+)\] ERROR task failed$/, gives: FAILED },
      { hint: 'Finished in ', line: /^Finished in [\d.]+m?s$/ },
      { hint: ': FAIL code ', line: /^(?<name>\S+): FAIL code \d+/, gives: FAILED },
      { hint: ' exited with code ', line: /^\[.+\] .+ exited with code (?!0$)\w+$/, gives: FAILED },
      { hint: '- exit code: ', line: /^- exit code: (?<broken>\d+)$/ },
      { hint: '🥊 ', line: /^🥊 +(?!lefthook)(?<name>[\w:-]+)/, gives: FAILED },
      { hint: 'congratulations :)', line: /^congratulations :\)/ },
      { hint: 'Waiting for unfinished', line: /^g?make\S* \*{3} Waiting for unfinished jobs/, gives: FAILED },
      { hint: 'not remade because', line: /^g?make\S* Target .* not remade because of errors/, gives: FAILED },
    ],
  },
];
