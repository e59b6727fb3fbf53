import type { Tool } from '../types.js';

export const PYTHON: Tool[] = [
  {
    runners: ['pytest'],
    categories: ['test'],
    summaries: [
      {
        hint: ' in ',
        line: /^(?:=+ )?(?<list>no tests ran|\d+ (?:x?passed|x?failed|skipped|deselected|errors?|warnings?)(?:, \d+ [a-z ]+)*) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
      },
    ],
    problems: [
      { hint: 'FAILED ', line: /^FAILED (?<name>\S+::.+?)(?: - .*)?$/ },
      { hint: 'ERROR ', line: /^ERROR (?<name>\S+\.py(?:::.+?)?)(?: - .*)?$/ },
      { hint: '__ ', line: /^_{2,} \S.* _{2,}$/ },
      { hint: 'while loading conftest', line: /^\w+ while loading conftest/ },
      { hint: 'INTERNALERROR> ', line: /^INTERNALERROR> Traceback/ },
    ],
    interruptions: [{ hint: 'KeyboardInterrupt', line: /^!+ KeyboardInterrupt !+$/ }],
  },
  {
    runners: ['unittest', 'nose2'],
    categories: ['test'],
    block: [
      { hint: 'Ran ', line: /^Ran (?<total>\d+) tests? in [\d.]+s$/ },
      { hint: 'OK', line: /^OK(?: \((?<list>[a-z ]+=.*)\))?$/, gives: { failed: 0 } },
      { hint: 'FAILED (', line: /^FAILED \((?<list>[a-z ]+=.*)\)$/ },
      { hint: 'NO TESTS RAN', line: /^NO TESTS RAN(?: \((?<list>.*)\))?$/, gives: { failed: 0 } },
    ],
    problems: [
      { hint: 'FAIL: ', line: /^FAIL: (?<name>\w+ \([\w.]+\).*)$/ },
      { hint: 'ERROR: ', line: /^ERROR: (?<name>[\w.]+ \([\w.]+\).*)$/ },
    ],
  },
];
