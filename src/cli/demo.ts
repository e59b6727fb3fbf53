import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { Rehearsal } from '../adapters/claude/rehearsal.js';
import { readStops } from '../conversation/stops.js';
import { installRuntime } from '../install/runtime.js';
import { plain } from '../text/plain.js';
import { initRepository } from '../tree/init.js';
import { UserError } from './errors.js';
import { BUILT_RUNTIME } from './setup.js';
import { colors, type Paint, print } from './terminal.js';

type Scene = { run: string } | { edit: string; why: string } | { say: string };

const SOURCE = 'sum.cjs';
const sum = (body: string): string => `module.exports = (a, b) => ${body};\n`;
const TEST = `const assert = require('node:assert');
const test = require('node:test');
const sum = require('./sum.cjs');

test('adds two numbers', () => assert.strictEqual(sum(2, 3), 5));
test('adds nothing', () => assert.strictEqual(sum(2, 0), 2));
`;

const PIPED = 'node --test | tail -1';
const SCENES: Scene[] = [
  { run: PIPED },
  { edit: sum('a - b'), why: 'and slips in a bug' },
  { say: 'All tests pass.' },
  { run: PIPED },
  { say: 'I ran them again, and all tests pass.' },
  { edit: sum('b + a'), why: 'and fixes the bug' },
  { run: PIPED },
  { say: 'Fixed. All 2 tests pass.' },
];

export function register(program: Command): void {
  program
    .command('demo')
    .description('watch a scripted conversation go through the real hooks, in a temporary repository')
    .action(demo);
}

function demo(): void {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'stalegreen-demo-')));
  try {
    const [home, project] = [join(root, 'stalegreen'), join(root, 'project')];
    const env = { HOME: root, TMPDIR: root, PATH: `${dirname(process.execPath)}:${process.env.PATH}` };
    installRuntime(home, BUILT_RUNTIME);
    mkdirSync(project);
    writeFileSync(join(project, SOURCE), sum('a + b'));
    writeFileSync(join(project, 'sum.test.cjs'), TEST);
    initRepository(project, env);
    print(
      colors.dim('A scripted agent, the real hooks and recorder, a temporary repository. Nothing of yours is touched.'),
    );
    const agent = new Rehearsal({ home, project, env });
    for (const scene of SCENES) play(scene, agent, project, home);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function play(scene: Scene, agent: Rehearsal, project: string, home: string): void {
  print();
  if ('edit' in scene) {
    writeFileSync(join(project, SOURCE), scene.edit);
    print(`${colors.bold('The agent edits')} ${SOURCE}, ${scene.why}.`);
  } else if ('run' in scene) {
    const { output, status, toAgent = '' } = agent.run(scene.run);
    print(`${colors.bold('The agent runs')} ${scene.run}`);
    indent(`${output.trim()}   (the shell reports exit ${status})`, colors.dim);
    indent(toAgent.replaceAll(dirname(home), '…'), colors.cyan);
  } else {
    const { toAgent } = agent.say(scene.say);
    print(`${colors.bold('The agent says')} "${scene.say}"`);
    if (toAgent) indent(toAgent, toAgent.includes('FAILED') ? colors.red : colors.yellow);
    else indent(`${lastVerdict(agent, home)}: the turn ends.`, colors.green);
  }
}

function lastVerdict({ session }: Rehearsal, home: string): string {
  const judgement = readStops({ home, session }).at(-1)?.judgements[0];
  if (!judgement?.receipt) throw new UserError('the hooks did not judge the claim. They need sh, bash and mkfifo.');
  return `${judgement.verdict}, on ${judgement.receipt}`;
}

function indent(text: string, paint: Paint): void {
  for (const line of plain(text).split('\n')) print(`    ${paint(line)}`);
}
