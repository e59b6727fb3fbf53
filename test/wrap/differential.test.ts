import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { armCall } from '../../src/conversation/arm.js';
import { closeCall } from '../../src/conversation/calls.js';
import { allReceiptIds } from '../../src/receipts/store.js';
import { quote } from '../../src/shell/quote.js';
import { makeConversation, SHELLS } from '../support/conversation.js';

const LINES = 1000;

/** Shows all that it was given, on both streams and in a file, and exits with $CODE. */
const RUNNER = `#!/bin/sh
printf '[%s]' "$@"
echo " A=$A options=\${NODE_OPTIONS-unset} in=$(cat)"
echo warning >&2
[ ! -e /dev/fd/3 ] || echo third >&3
case $1 in /dev/fd/* | /proc/*) cat "$1" ;; esac
echo ran >> ran.txt
exit \${CODE:-0}
`;

const oneOf = (...choices) => fc.constantFrom(...choices);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));

const check = joined(
  oneOf('', '', 'CODE=3 ', 'CODE=1 ', "A='x  y' ", 'NODE_OPTIONS=--bad ', 'timeout 60 ', 'env CODE=2 '),
  oneOf('pytest', 'pytest', '"pytest"', '\\pytest', 'cargo test', '../../bin/pytest'),
  oneOf(
    '',
    ' -q',
    " -k 'a and not b'",
    ' "" "$HOME"',
    " '$x' \\;",
    ' "$(echo sub)"',
    ' `echo tick`',
    ' é "a\nb"',
    ' in.*',
  ),
);
const keepingStdout = oneOf('', '', ' 2>&1', ' 2>/dev/null', ' 3>t.txt', ' <in.txt');
const divertingStdout = oneOf(' >o.txt', ' >>o.txt 2>e.txt', ' >o.txt 2>&1', ' 2>&1 >/dev/null');
// No line may race with itself: a writer shrugs off a closed pipe, and a reader that gets nothing prints nothing.
const pipeline = joined(
  oneOf('', '', '', `(trap '' PIPE; echo piped 2>/dev/null || :) | `, '! '),
  check,
  fc.oneof(
    joined(keepingStdout, oneOf('', ' | tail -1', ' | grep -c zzz', ' | tee copy.txt | wc -l', ' | sort')),
    fc.oneof(joined(divertingStdout, oneOf('', ' | cat >/dev/null')), oneOf(' 1>&2', ' >o.txt')),
  ),
);
const SHAPES = [
  (command) => command,
  (command) => `(${command})`,
  (command) => `{ ${command}; } 2>&1`,
  (command) => `x=$(${command}); echo "<$x>"`,
  (command) => `if ${command}; then echo yes; else echo no; fi`,
  (command) => `for i in 1 2; do ${command} || break; done`,
  (command) => `${command} & wait $!`,
  (command) => `f() { ${command}; }; f`,
  (command) => `{ ${command}; } <<'END'\nhere $doc\nEND\necho "=$?"`,
  (command) => `command -v pytest >/dev/null && ${command}`,
  (command) => `sh -c ${quote(command)}`,
];
const commandLine = joined(
  oneOf(
    '',
    '',
    'set -e; ',
    'set -eu; ',
    'set -o pipefail; ',
    'set -C; ',
    'set -f; ',
    'set -a; ',
    'IFS=:; ',
    'umask 027; ',
    "trap 'echo bye' EXIT; ",
  ),
  fc.tuple(oneOf(...SHAPES), pipeline).map(([shape, command]) => shape(command)),
  oneOf('', '; echo "=$?"', ' && echo and', ' || echo or', ' || true', '; cargo --version', '\ncat ran.txt'),
);

async function play(shell, script, folder, env, isRetry = false) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/in.txt`, 'from a file\n');
  const child = spawn(shell, ['-c', script], { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = new Promise((resolve) => child.on('exit', resolve));
  const [stdout, stderr, status] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  // zsh 5.9 crashes by itself about once in a thousand `a | b & wait $!`.
  if (child.signalCode === 'SIGSEGV' && !isRetry) return play(shell, script, folder, env, true);
  const describe = (file) => [fs.statSync(file).mode, fs.readFileSync(file, 'utf8')];
  const files = Object.fromEntries(fs.readdirSync(folder).map((name) => [name, describe(`${folder}/${name}`)]));
  return { stdout, stderr, status, files };
}

test.each([...SHELLS, 'dash'].filter((shell) => fs.existsSync(`/bin/${shell}`)))(
  `${LINES} generated lines do the same with the prelude as without, under %s`,
  { timeout: 900_000 },
  async (shell) => {
    const { root, store, env, write } = makeConversation({ git: false });
    for (const name of ['pytest', 'cargo']) write(path.join(root, 'bin', name), RUNNER);
    const lines = fc.sample(commandLine, { seed: 6, numRuns: LINES, unbiased: true });
    const differences = [];

    const work = async (_, worker) => {
      const cwd = path.join(root, 'work', `${worker}`);
      const caller = {
        home: store,
        agent: 'test',
        session: `s${worker}`,
        turn: 't',
        cwd,
        project: cwd,
        temporaryFolders: [],
      };
      for (let command = lines.pop(); command !== undefined; command = lines.pop()) {
        const without = await play(shell, `:; ${command}`, cwd, env);
        armCall(caller, { id: 'call', command }, () => ({ text: command, directory: cwd, variables: {} }));
        const withPrelude = await play(shell, `. ${store}/runtime/prelude.sh; ${command}`, cwd, env);
        closeCall(caller, 'call');
        if (JSON.stringify(withPrelude) !== JSON.stringify(without))
          differences.push({ command, without, withPrelude });
      }
    };
    await Promise.all(Array.from({ length: availableParallelism() }, work));

    expect(differences.slice(0, 3)).toEqual([]);
    const recorded = allReceiptIds(store).length;
    if (shell === 'dash') expect(recorded).toBe(0);
    else expect(recorded).toBeGreaterThan(LINES * 0.8);
  },
);
