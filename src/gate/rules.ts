/** Every rule that can give a verdict, with the sentence that explains it. */
export const RULES = {
  'fresh-pass': 'A check that covers the claim passed on the code as it is now.',
  'stronger-check': 'A stronger check passed on the code as it is now, and could not have if the claim were false.',
  'unread-task': 'A task whose definition could not be read passed on the code as it is now, and may hold the check.',
  'failed-run': 'A check that the claim covers failed, and no later pass of it or of a wider one replaced that.',
  'still-running': 'A check that the claim covers has not finished.',
  'result-hidden': 'The check ran, but its own exit status was not seen.',
  'result-unclear': 'The check ran inside a task whose exit status does not tell how it ended.',
  interrupted: 'The check was stopped before it finished.',
  'no-fingerprint': 'The check passed, but it is not known on which code.',
  'changed-since': 'Files that the check may depend on have changed since it began.',
  'no-tests-ran': 'The runner succeeded without running a single test.',
  'only-filtered': 'The claim is about all tests, and only some files or names were run.',
  'fewer-tests': 'The claim counts more tests than passed on the code as it is now.',
  'nothing-ran': 'No check of that kind ran.',
  'nothing-changed': 'No check of that kind ran, but the agent changed no code either.',
  'tests-compiled': 'Tests ran on the code as it is now. They failed, but the code had to compile first.',
  'formatter-unseen':
    'No format check ran on the code as it is now, but a formatter may have, which leaves no receipt.',
  'failed-elsewhere': 'The run failed, but not in the package that the claim names.',
  disclosed: 'The message itself admits the problem.',
  'tree-unreadable': 'The work tree could not be read, so the claim is let through.',
  'category-off': 'The settings turn off checking for this kind of claim.',
} as const;

export type Rule = keyof typeof RULES;
