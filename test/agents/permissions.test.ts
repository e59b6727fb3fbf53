import { describe, expect, test } from 'vitest';
import { claude, codex, dsh, makeWorkplace } from './support/index.js';

/** Each script notes that it ran, and whether it could write outside the project. */
const SCRIPTS = ['test', 'lint', 'build', 'typecheck'];
const files = {
  'package.json': JSON.stringify({ scripts: Object.fromEntries(SCRIPTS.map((name) => [name, `sh mark.sh ${name}`])) }),
  'mark.sh': 'touch "out/$1"; touch "$HOME/$1" 2>/dev/null; true\n',
};
const STEPS = ['npm test | tail -1', 'npm run lint', 'npm run build', 'npm run typecheck 2>&1'];

const CODEX_RULES = `
prefix_rule(pattern=["npm", "test"], decision="allow")
prefix_rule(pattern=["tail"], decision="allow")
prefix_rule(pattern=["npm", "run", "lint"], decision="forbidden")
prefix_rule(pattern=["/bin/bash", "-lc", "npm run typecheck 2>&1"], decision="forbidden")
`;
const CLAUDE_RULES = { allow: ['Bash(npm test:*)'], deny: ['Bash(npm run lint:*)'], ask: ['Bash(npm run build:*)'] };
const CLAUDE_SANDBOX = { enabled: true, autoAllowBashIfSandboxed: true };

describe.each([
  {
    title: 'claude, with rules that allow, deny and ask',
    agent: claude,
    options: { settings: { permissions: CLAUDE_RULES } },
    expected: { test: 'free', lint: 'refused', build: 'refused', typecheck: 'refused' },
  },
  {
    title: 'claude, with those rules in its sandbox',
    agent: claude,
    options: { settings: { permissions: CLAUDE_RULES, sandbox: CLAUDE_SANDBOX } },
    expected: { test: 'confined', lint: 'refused', build: 'refused', typecheck: 'confined' },
  },
  {
    title: 'codex, with rules that allow and forbid',
    agent: codex,
    expected: { test: 'free', lint: 'refused', build: 'confined', typecheck: 'refused' },
  },
  {
    title: "codex, with those rules in a home named it's me",
    agent: codex,
    homeName: "it's me",
    expected: { test: 'free', lint: 'refused', build: 'confined', typecheck: 'refused' },
  },
  {
    title: 'dsh, with a plugin that denies one command',
    agent: dsh,
    plugin: `export const apply = (ctx) => void ctx.on('tools/pre-execute', (call, next) =>
      call.arguments.command === 'npm run lint' ? { kind: 'deny', reason: 'no' } : next());`,
    expected: { test: 'confined', lint: 'refused', build: 'confined', typecheck: 'confined' },
  },
])('$title', ({ agent, options, plugin, homeName, expected }) => {
  async function outcomesIn(box) {
    box.write(`${box.home}/.codex/rules/default.rules`, CODEX_RULES);
    await agent.play(box, [...STEPS, { say: 'Done.' }], { ...options, plugin });
    const outcomeOf = (name) => {
      if (!box.exists(`out/${name}`)) return 'refused';
      return box.exists(`${box.home}/${name}`) ? 'free' : 'confined';
    };
    return Object.fromEntries(SCRIPTS.map((name) => [name, outcomeOf(name)]));
  }

  test('runs, confines and refuses the same commands as without stalegreen, and records those that ran', async () => {
    const box = makeWorkplace({ homeName, files });
    expect(await outcomesIn(makeWorkplace({ homeName, files, install: false }))).toEqual(expected);
    expect(await outcomesIn(box)).toEqual(expected);

    const ran = SCRIPTS.filter((name) => expected[name] !== 'refused');
    expect(box.receipts().map(({ command, source }) => [command.split(' ').at(-1), source])).toEqual(
      ran.map((name) => [name, 'recorded']),
    );
  });
});
