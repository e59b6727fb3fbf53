import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { takeSnapshot } from '../../src/tree/snapshot.js';
import { PACKAGE_ROOT } from '../support/sandbox.js';
import { makeProject } from './support.js';

const run = promisify(execFile);

/** The arguments for a Node process that runs `body`, which can call `snapshot()`. */
function program(project, body) {
  const outfile = `${project.root}/program.cjs`;
  const contents = `import fs from 'node:fs';
    import { takeSnapshot } from './src/tree/snapshot.js';
    const [root, cache, scratch] = process.argv.slice(2);
    const snapshot = () => takeSnapshot(root, { cache, scratch });
    ${body}`;
  buildSync({ stdin: { contents, resolveDir: PACKAGE_ROOT }, bundle: true, platform: 'node', outfile });
  return () => [outfile, project.project, project.cache, project.folders().scratch];
}

test.each([false, true])('32 callers on a cold cache agree (large: %s)', async (large) => {
  const project = makeProject({ large });
  const args = program(project, 'snapshot(); console.log(JSON.stringify(snapshot()));');
  const results = await Promise.all(
    Array.from({ length: 32 }, () => run(process.execPath, args(), { env: project.env })),
  );
  project.write('src/a.js', 'edited');
  const after = project.snapshot();
  for (const { stdout } of results) {
    expect(project.diff(JSON.parse(stdout), after)).toMatchObject([{ path: 'src/a.js' }]);
  }
});

test('a caller that is killed while it rewrites the cache leaves it usable', async () => {
  const project = makeProject({ large: true });
  const churn = `for (let round = 0; ; round += 1) {
    for (let index = 0; index < 50; index += 1) fs.writeFileSync(root + '/many/' + index + '.txt', String(round));
    snapshot();
    fs.writeSync(1, '.');
  }`;
  const args = program(project, churn);
  for (const delay of [0, 7, 15, 24, 34, 45]) {
    const child = spawn(process.execPath, args(), { env: project.env });
    await once(child.stdout, 'data');
    setTimeout(() => child.kill('SIGKILL'), delay);
    await once(child, 'exit');
    expect(project.changedBy(`echo ${delay} >src/a.js`)).toEqual(['src/a.js']);
  }
});

test.each([false, true])('a loop of commits runs undisturbed (large: %s)', async (large) => {
  const { project, env, sh, folders } = makeProject({ large });
  const loop = 'for round in $(seq 25); do echo $round >src/a.js; git add -A; git commit -qm $round; done';
  let finished = false;
  const commits = run('bash', ['--norc', '-ec', loop], { cwd: project, env }).finally(() => {
    finished = true;
  });
  while (!finished) {
    takeSnapshot(project, folders());
    await new Promise(setImmediate);
  }
  expect((await commits).stderr).toBe('');
  expect(sh('git rev-list --count HEAD')).toBe('26\n');
});
