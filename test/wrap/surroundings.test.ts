import { describe, expect, test } from 'vitest';
import { quote } from '../../src/shell/quote.js';
import { makeConversation, SHELLS } from '../support/conversation.js';

const FILES = {
  'lib/libstdc++.so.6': 'no library',
  'broken.cnf': '[[[\n',
  'scripts/test.sh': 'echo "${BASH_VERSION:+bash}" "$@"; pytest\n',
  mvnw: '#!/bin/sh\r\necho never\r\n',
  'setup.sh': 'if ! command -v rspec >/dev/null; then\n  echo installing\nfi\necho "$(command -v pytest)"\n',
};

/** A shell's own messages start with where it thinks it is. */
const withoutOrigin = (output) => output.replace(/^(?:\S+: line \d+|\S+:\d+): /gm, '');

describe.each(SHELLS)('under %s a line does what it does without stalegreen', (shell) => {
  test.each([
    ['recorded', 'LD_LIBRARY_PATH=$PWD/lib DO=\'echo "$LD_LIBRARY_PATH"\' pytest'],
    ['recorded', 'export LD_PRELOAD=/none.so; DO=: pytest'],
    ['recorded', 'OPENSSL_CONF=$PWD/broken.cnf pytest'],
    ['recorded', "NODE_OPTIONS=--none; DO='echo ${NODE_OPTIONS-unset}' pytest; echo $NODE_OPTIONS"],
    ['recorded', 'readonly NODE_OPTIONS=--none; pytest'],
    ['recorded', "chmod +x scripts/test.sh; ./scripts/test.sh 'a b'"],
    ['recorded', 'ulimit -n 512 && ulimit -v unlimited 2>/dev/null; pytest'],
    ['recorded', "pytest 2>&1 | grep -c 'passed in'"],
    ['observed', 'ulimit -d 20000; pytest'],
    ['observed', "ulimit -Sn 256; DO='ulimit -n' pytest"],
    ['observed', '. ./setup.sh; rspec; pytest'],
    [undefined, './mvnw test'],
  ])('%s: %s', (source, command) => {
    const { agent, run, receipts, faults } = makeConversation({ shell, files: FILES });
    const plain = run(shell, ['-c', `exec 2>&1; eval ${quote(command)}`], { stdio: ['ignore', 'pipe', 'ignore'] });
    const { output, status } = agent.run(command);
    expect([withoutOrigin(output), status]).toEqual([withoutOrigin(plain.stdout), plain.status]);
    if (source) expect([...new Set(receipts().map((receipt) => receipt.source))]).toEqual([source]);
    expect(faults()).toBe('');
  });
});
