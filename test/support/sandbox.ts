import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(PACKAGE_ROOT, 'bin/stalegreen.cjs');

/** A scratch home and project for one test, and an environment that inherits nothing. */
export function makeSandbox({ files = {}, git = true, homeName = 'home', parent = os.tmpdir() } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(parent, 'stalegreen-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const [home, project, tmp] = [homeName, 'project', 'tmp'].map((name) => path.join(root, name));
  for (const folder of [home, project, tmp]) fs.mkdirSync(folder);
  const env = { PATH: `${path.dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`, HOME: home, TMPDIR: tmp };

  /** Paths are relative to the project. A file that starts with `#!` is made executable. */
  const write = (name, content) => {
    const file = path.resolve(project, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
    return file;
  };
  const read = (name) => fs.readFileSync(path.resolve(project, name), 'utf8');
  const run = (program, args, options = {}) =>
    spawnSync(program, args, { cwd: project, encoding: 'utf8', ...options, env: { ...env, ...options.env } });
  /** Runs a setup script, which must succeed, and returns its output. */
  const sh = (script) => {
    const { status, stdout, stderr } = run('bash', ['--norc', '-ec', script]);
    if (status !== 0) throw new Error(`${script}: ${stderr}`);
    return stdout;
  };
  const cli = (args, options = {}) => run(process.execPath, [CLI, ...args], options);

  write(path.join(home, '.gitconfig'), '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n');
  write(path.join(home, '.npmrc'), 'update-notifier=false\nlogs-max=0\n');
  for (const [name, content] of Object.entries(files)) write(name, content);
  if (git) sh('git init -q && git add -A && git commit -q --allow-empty -m start');
  return { root, home, project, tmp, store: path.join(home, '.stalegreen'), env, write, read, run, sh, cli };
}
