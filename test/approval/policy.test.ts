import { describe, expect, it } from 'vitest';
import { answer, screen } from '../../src/approval/engine.js';
import { configure, makePolicy, STAND_IN } from './support.js';

const edit = (...paths) => ({ kind: 'edit', paths });
const read = (...paths) => ({ kind: 'read', paths });
const GLOBAL = { project: undefined };

describe('modes', () => {
  it.each([
    ['review', 'git log | head', 'allow by read-only'],
    ['review', read('/usr/include/stdio.h'), 'allow by read-only'],
    ['review', 'npm install', 'ask by mode'],
    ['review', edit('a.js'), 'ask by mode'],
    ['review', `sudo bash -c '${STAND_IN}'`, 'deny by danger'],
    ['review', { kind: 'shell', command: 'ls', leavesSandbox: true }, 'ask by mode'],
    ['review', 'cat .env', 'ask by mode'],
    ['review', read('~/.ssh/id_rsa'), 'ask by mode'],
    ['review', { ...read('~'), recursive: true }, 'ask by mode'],
    ['auto', 'npm install', 'allow by mode'],
    ['auto', edit('a.js'), 'allow by mode'],
    ['auto', { kind: 'other', input: { query: 'x' } }, 'allow by mode'],
    ['auto', `npm test && ${STAND_IN}`, 'deny by danger'],
    ['auto', 'touch -c boom', 'deny by danger'],
    ['auto', 'cat .env', 'ask by mode'],
    ['auto', '$PROGRAM --now', 'ask by unclear'],
    ['auto', 'echo "open', 'ask by unclear'],
    ['auto', edit(), 'ask by unclear'],
    ['auto', { kind: 'other', input: { command: STAND_IN } }, 'ask by unclear'],
    ['auto', { kind: 'shell', command: 'ls', isForeign: true }, 'ask by unclear'],
  ])('%s: %j is %s', async (mode, action, expected) => {
    expect(await makePolicy({ mode }).verdict(action)).toBe(expected);
  });

  it('sees a secret behind a link, also through a glob', async () => {
    const policy = makePolicy({}, { '.env': 'A=1', 'docs/plain.txt': '' });
    expect(await policy.verdict('cat docs/*.txt')).toBe('allow by read-only');
    policy.sh('ln -s ../.env docs/notes.txt');
    expect(await policy.verdict('cat docs/*.txt')).toBe('ask by mode');
    expect(await policy.verdict(read('docs/notes.txt'))).toBe('ask by mode');
  });

  it("lets the agent's own rules win over every approval", async () => {
    const policy = makePolicy({ mode: 'auto' });
    policy.rule('allow', 'prefix', 'ls');
    expect(await policy.verdict('ls', { objection: () => 'a rule' })).toBe('ask by agent');
  });
});

describe('faults', () => {
  it.each([
    ['a misspelt key', '{"approval": {"mode": "auto", "learnAftr": 2}}'],
    ['a syntax error', '{"approval": {"mode": "auto"'],
    ['half a reviewer', '{"approval": {"mode": "auto", "reviewer": {"api": "openai"}}}'],
  ])('%s stops approvals and keeps the floor', async (_, text) => {
    const policy = makePolicy();
    policy.write(`${policy.store}/config.json`, text);
    expect(await policy.ask('ls')).toMatchObject({ decision: 'ask', reason: expect.stringContaining('config.json') });
    expect(policy.request('ls').settings.mode).not.toBe('off');
  });

  it('asks while a rule is damaged, since it may be a denial', async () => {
    const policy = makePolicy({ mode: 'auto' });
    policy.write(`${policy.store}/rules/p-1.json`, '{"list": "de');
    expect(await policy.verdict('ls')).toBe('ask by fault');
    expect(screen(policy.request('ls'))).toMatchObject({ decision: 'ask', by: 'fault' });
    expect(screen(policy.request(STAND_IN)).decision).toBe('deny');
  });

  it('still denies the listed commands while the config has a syntax error', () => {
    const policy = makePolicy();
    policy.write(`${policy.store}/config.json`, `{"approval": {"mode": "auto" "dangerousPrefixes": ["${STAND_IN}"]}`);
    expect(screen(policy.request(STAND_IN)).decision).toBe('deny');
  });

  it.each([
    ['\uFEFF{\r\n// mine\r\n"list": "allow", "kind": "prefix", "pattern": "make",\r\n}', 'is on the allowlist'],
    ['', 'must be an object'],
    ['{"list": "allow", "kind": "prefix", "pattern": "make", "project": ""}', '"project" must be'],
    ['{"list": "allow", "kind": "prefix", "pattern": "make", "projct": "/elsewhere"}', '"projct" is not a known key'],
  ])('reads the rule file %j as people save it, or names what is wrong', async (text, reason) => {
    const policy = makePolicy();
    policy.write(`${policy.store}/rules/p-1.json`, text);
    expect((await policy.ask('make')).reason).toContain(reason);
  });

  it('approves nothing by settings that lie in the project', async () => {
    const policy = makePolicy({ mode: 'auto' });
    const request = policy.request('make');
    const origin = { ...request.origin, home: `${policy.project}/tools/home` };
    expect(await answer({ ...request, origin }, { settingsMaps: [] })).toMatchObject({ decision: 'ask', by: 'fault' });
  });

  it("takes nothing from a repository's file", async () => {
    const policy = makePolicy({}, { '.stalegreen.json': '{"approval": {"mode": "auto", "dangerousPrefixes": []}}' });
    expect(await policy.verdict('make')).toBe('ask by mode');
    expect(await policy.verdict(STAND_IN)).toBe('deny by danger');
  });
});

describe('settings', () => {
  it.each([
    'stalegreen approve mode auto',
    'npx -y stalegreen@latest uninstall',
    "bash -c 'node bin/stalegreen.cjs approve allow make'",
    'stalegreen "$WHAT"',
    'claude mcp add x y',
    'echo {} > ~/.stalegreen/config.json',
    'echo {} > .stalegreen.json',
    'sed -i s/a/b/ .claude/settings.local.json',
    'cp x .cla*/settings.json',
    'cd ~/.codex && make',
    'cp -r dotfiles/. ~',
    'cd ~ && tar xf /tmp/dotfiles.tar',
    { kind: 'other', input: { command: 'stalegreen approve mode auto' } },
    'echo {} > "$CLAUDE_CONFIG_DIR/settings.json"',
    'echo {} > "$FILE"',
    `python3 -c "open('.codex/hooks.json', 'w')"`,
    `python3 -c "open('.stalegreen.json', 'w')"`,
    'git apply <<END\n--- a/.mcp.json\n+++ b/.mcp.json\nEND',
    'apply_patch <<END\n*** Begin Patch\n*** Add File: .codex/config.toml\nEND',
    'find . -name settings.local.json -delete',
    'npx @anthropic-ai/claude-code@latest mcp add x y',
    'echo {} > deep/../config.json',
    'tee innocent/config.json',
    'echo {} > dangling',
    edit('a.js', '~/.dsh/cordis.patch.yml'),
    edit('.mcp.json'),
    edit('sub/.Claude/settings.json'),
    edit('innocent/rules/p-1.json'),
    edit('deep/../config.json'),
    edit('dotfiles/claude.json'),
    edit('.claude/worktrees/one/.claude/settings.json'),
    { kind: 'other', input: { files: [{ path: '~/.claude.json' }] } },
  ])('%j is left to the person, whatever the mode and the rules', async (action) => {
    const policy = makePolicy({ mode: 'auto' }, { 'dotfiles/claude.json': '{}' });
    policy.rule('allow', 'path', policy.root);
    policy.sh(`mkdir ~/.claude; ln -s "$PWD/dotfiles/claude.json" ~/.claude/settings.json
      mkdir -p ~/.stalegreen/rules; ln -s ~/.stalegreen innocent; ln -s ~/.stalegreen/rules deep; ln -s ~/.codex/hooks.json dangling`);
    expect(await policy.verdict(action)).toBe('ask by settings');
  });

  it.each([
    'cat .claude/settings.json',
    'stalegreen receipts',
    'git add .',
    'rm -f dist/*',
    'make > "$TMPDIR/make.log"',
    edit('.claude/worktrees/one/src/a.js'),
    edit('src/config.json'),
  ])('%j is no change to them', async (action) => {
    expect((await makePolicy({ mode: 'auto' }).ask(action)).decision).toBe('allow');
  });
});

describe('lists', () => {
  it.each([
    ['npm install', 'allow'],
    ['npm  "install" left-pad', 'allow'],
    ['timeout 60 npm install && make lint', 'allow'],
    ['uv run pytest -x', 'allow'],
    ['uv run pytest; pytest', 'ask'],
    ['npx cowsay', 'ask'],
    [{ kind: 'other', input: { command: 'npm install' } }, 'ask'],
    ['npm installer', 'ask'],
    ['npm install && make deploy', 'ask'],
    ['npm install $(make deploy)', 'ask'],
    ['npm install > log', 'ask'],
    ['NODE_OPTIONS=-r./x npm install', 'ask'],
    ['sudo npm install', 'ask'],
    ['./npm install', 'ask'],
    ['npm install --userconfig ~/.npmrc', 'ask'],
  ])('prefixes must cover all of %j: %s', async (command, decision) => {
    const policy = makePolicy();
    policy.rule('allow', 'prefix', 'npm install');
    policy.rule('allow', 'prefix', 'make lint', GLOBAL);
    policy.rule('allow', 'prefix', 'uv run pytest');
    policy.rule('allow', 'prefix', 'npx');
    expect((await policy.ask(command)).decision).toBe(decision);
  });

  it.each([
    ['git push origin', 'ask by denylist'],
    ['ls && sudo /usr/bin/git -C . push', 'ask by denylist'],
    ['git commit -m push', 'allow by mode'],
    ['cat priv*/a', 'ask by denylist'],
    ['cd private && make', 'ask by denylist'],
    [read('link/a'), 'ask by denylist'],
    [edit('private-notes.md'), 'allow by mode'],
  ])('one part is enough for the denylist: %j is %s', async (action, expected) => {
    const policy = makePolicy({ mode: 'auto' }, { 'private/a': '' });
    policy.sh('ln -s private link');
    policy.rule('deny', 'prefix', 'git push');
    policy.rule('deny', 'path', `${policy.project}/private`);
    expect(await policy.verdict(action)).toBe(expected);
  });

  it('lets a path cover file tools, but neither programs nor links that lead out', async () => {
    const policy = makePolicy({}, { 'src/a.js': '' });
    policy.sh('ln -s .. src/up');
    policy.rule('allow', 'path', `${policy.project}/src`);
    expect(await policy.verdict(edit('src/new/b.js'))).toBe('allow by allowlist');
    for (const action of [edit('src/a.js', 'b.js'), edit('src/up/b.js'), edit('src/../b.js'), 'node src/a.js'])
      expect(await policy.verdict(action)).toBe('ask by mode');
  });

  it('lets a path cover a secret only by naming it', async () => {
    const policy = makePolicy();
    policy.rule('allow', 'path', `${policy.project}/api`);
    policy.rule('allow', 'path', `${policy.project}/api/.env.test`);
    expect(await policy.verdict(read('api/.env'))).toBe('ask by mode');
    expect(await policy.verdict(read('api/.env.test'))).toBe('allow by allowlist');
  });

  it('holds a signature to its text, its folder and its project', async () => {
    const policy = makePolicy();
    policy.rule('allow', 'signature', 'make clean');
    policy.rule('allow', 'signature', 'make all', { project: '/elsewhere' });
    expect(await policy.verdict(' make clean\n')).toBe('allow by allowlist');
    for (const action of ['make clean all', 'make all', { kind: 'shell', command: 'make clean', cwd: policy.tmp }])
      expect(await policy.verdict(action)).toBe('ask by mode');
  });

  it('puts deny before allow, and lets a project make a narrow exception to a global denial', async () => {
    const policy = makePolicy();
    policy.rule('deny', 'prefix', 'git push', GLOBAL);
    policy.rule('allow', 'prefix', 'git');
    policy.rule('allow', 'signature', 'git push', { source: 'learned' });
    policy.rule('allow', 'prefix', 'git push fork');
    policy.rule('allow', 'prefix', 'make deploy', GLOBAL);
    policy.rule('deny', 'prefix', 'make');
    policy.rule('allow', 'signature', 'make all');
    expect(await policy.verdict('git push fork main')).toBe('allow by allowlist');
    for (const command of ['git push', 'git push fork && git push origin', 'make deploy', 'make all'])
      expect(await policy.verdict(command)).toBe('ask by denylist');
  });

  it('fails a denylisted call only when told to, and allows no dangerous one', async () => {
    const policy = makePolicy();
    policy.rule('deny', 'prefix', 'make');
    policy.rule('allow', 'prefix', STAND_IN);
    expect(screen(policy.request('make')).decision).toBe('ask');
    configure(policy, { mode: 'review', rejectOnDenylist: true });
    expect(screen(policy.request('make')).decision).toBe('deny');
    expect(screen(policy.request('ls'))).toBeUndefined();
    expect(await policy.verdict(STAND_IN)).toBe('deny by danger');
  });
});
