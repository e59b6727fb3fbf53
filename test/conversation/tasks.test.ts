import { expect, test } from 'vitest';
import { makeConversation } from '../support/conversation.js';

const COMMIT = 'git commit --allow-empty -m more';

function withHook(files, hooksPath) {
  const conversation = makeConversation({ files });
  conversation.sh(`git config core.hooksPath ${hooksPath}`);
  const runners = () => conversation.receipts().flatMap(({ steps }) => steps.map(({ runner }) => runner));
  return { ...conversation, runners };
}

test('a commit is a check only while its hook is on', () => {
  const files = { '.husky/_/pre-commit': '#!/bin/sh\n[ "$HUSKY" = 0 ] || pytest\n', '.husky/pre-commit': 'pytest\n' };
  const { agent, env, runners } = withHook(files, '.husky/_');
  agent.run(COMMIT);
  expect(runners()).toEqual(['pytest']);
  env.HUSKY = '0';
  agent.run(COMMIT);
  expect(runners()).toEqual(['pytest']);
});

test('a hook that SKIP names is not credited, the first time or the next', () => {
  const hook = (id, entry) => `      - id: ${id}\n        entry: ${entry}\n`;
  const config = `repos:\n  - repo: local\n    hooks:\n${hook('unit', 'pytest')}${hook('types', 'mypy .')}`;
  const files = { 'hooks/pre-commit': '#!/bin/sh\n: hook-impl\n', '.pre-commit-config.yaml': config };
  const { agent, runners } = withHook(files, 'hooks');
  agent.run(`SKIP=unit ${COMMIT}`);
  agent.run(`SKIP=unit ${COMMIT}`);
  expect(runners()).toEqual(['mypy', 'mypy']);
});

test('a task that the line itself redefines is recorded as it ran', () => {
  const { agent, receipts } = makeConversation({ files: { Makefile: 'verify:\n\tmypy .\n' } });
  agent.run(`node -e "fs.writeFileSync('Makefile', 'verify:; pytest')" && make verify`);
  expect(receipts().map(({ steps }) => steps[0].runner)).toEqual(['pytest']);
});
