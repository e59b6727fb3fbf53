import fs from 'node:fs';
import path from 'node:path';
import { publint } from 'publint';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commandsIn } from './support/machine.js';
import { makeSandbox, PACKAGE_ROOT } from './support/sandbox.js';

/** Packs a copy without scripts, since `prepare` would rebuild dist/ under the other tests. */
function pack({ root, sh }) {
  const copy = path.join(root, 'checkout');
  const { scripts: _, ...manifest } = JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  for (const name of manifest.files)
    fs.cpSync(path.join(PACKAGE_ROOT, name), path.join(copy, name), { recursive: true });
  fs.writeFileSync(path.join(copy, 'package.json'), JSON.stringify(manifest));
  const tarball = path.join(root, sh('cd .. && npm pack --silent --offline ./checkout').trim());
  fs.rmSync(copy, { recursive: true });
  return tarball;
}

test('the tarball passes publint and installs as one package, with all that its manifests name', async () => {
  const sandbox = makeSandbox({ files: { 'package.json': '{}' }, git: false });
  const tarball = pack(sandbox);
  const { messages } = await publint({
    pack: { tarball: Uint8Array.from(fs.readFileSync(tarball)).buffer },
    level: 'warning',
  });
  expect(messages).toEqual([]);

  sandbox.sh(`npm install --silent --offline --no-audit ${tarball}`);
  expect(sandbox.sh('ls node_modules')).toBe('stalegreen\n');
  const read = (name) => sandbox.read(path.join('node_modules/stalegreen', name));
  const [{ insert }] = parse(read(JSON.parse(read('package.json')).dsh.bundle.patch));
  expect(sandbox.sh(`node -e "import('${insert[0].name}').then(({ apply }) => console.log(typeof apply))"`)).toBe(
    'function\n',
  );
  const [{ source }] = JSON.parse(read('.claude-plugin/marketplace.json')).plugins;
  expect(JSON.parse(read(`${source}/.claude-plugin/plugin.json`)).name).toBe('stalegreen');
  for (const bundled of ['commander', 'execa', 'unbash'])
    expect(read('dist/THIRD-PARTY-LICENSES.txt')).toMatch(`\n${bundled} `);
});

test("hooks installed through npx outlive npx's cache", () => {
  const sandbox = makeSandbox();
  const { home, store, project, sh, run } = sandbox;
  sh(`npx --yes --offline --package ${pack(sandbox)} stalegreen install --claude`);
  fs.rmSync(`${home}/.npm`, { recursive: true });
  const call = {
    session_id: 'one',
    cwd: project,
    tool_name: 'Bash',
    tool_use_id: 'a',
    tool_input: { command: 'pytest' },
  };
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', ...call });
  expect(run('sh', ['-c', commandsIn(`${home}/.claude/settings.json`).PreToolUse], { input })).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(sh(`grep -rl pytest ${store}/calls`)).not.toBe('');
});
