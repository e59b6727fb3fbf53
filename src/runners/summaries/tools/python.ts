import type { Tool } from '../types.js';

const PYTEST_LIST = /\d+ (?:x?passed|x?failed|skipped|deselected|errors?|warnings?)(?:, \d+ [a-z ]+)*/;
const PYTEST_TIME = /[\d.]+(?:s| seconds)(?: \([\d:]+\))?/;

export const PYTHON: Tool[] = [
  {
    runners: ['pytest'],
    categories: ['test'],
    summaries: [
      {
        hint: ' in ',
        line: new RegExp(`^(?:=+ )?(?<list>no tests ran|${PYTEST_LIST.source}) in ${PYTEST_TIME.source}(?: =+)?$`),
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
