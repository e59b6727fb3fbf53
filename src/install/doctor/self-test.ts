import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { readFaults } from '../../receipts/faults.js';
import { layout } from '../../receipts/layout.js';
import { initRepository } from '../../tree/init.js';
import { homeWord } from '../hook-command.js';
import { type CommandFor, peekHandlers } from '../hooks-file.js';
import type { Target } from '../types.js';
import { installCommand, ok, problem } from './findings.js';
import type { Actor, AgentDoctor, Finding, Installation, Stage } from './types.js';

/** A link to this Node: a `node` on the PATH would also stand in for a missing one in the hooks. */
const RUNNER = './node';
const CHECK = `${RUNNER} --test | tail -1`;
const ANSWER = 'answer.cjs';
const TEST = `require('node:test')('answers', () => require('node:assert').ok(require('./${ANSWER}') > 0));\n`;

/** Only a working recorder can see the failure behind the pipe, and only a working fingerprint the edit. */
const SCENES = [
  { what: 'a failure behind a pipe', answer: 0, isRerun: true, block: 'FAILED' },
  { what: 'a pass', answer: 1, isRerun: true, block: undefined },
  { what: 'an edit after a pass', answer: 2, isRerun: false, block: 'STALE' },
];

/** Records and judges in a temporary repository, with a copy of the installed runtime. The user's store is not touched. */
export async function selfTest({ installer, rehearse }: AgentDoctor, installation: Installation): Promise<Finding> {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stalegreen-doctor-')));
  try {
    const stage = buildStage(root, installation.target);
    const agent = await rehearse(stage, installation);
    await play(agent, stage).finally(() => agent.leave?.());
    return ok('self-test', 'a failure behind a pipe was FAILED, a pass went through, an edit made it STALE');
  } catch (error) {
    return problem('self-test', (error as Error).message, installCommand(installer, installation.scopes[0]));
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The commands in a hooks file, with the stage's home in place of the user's. */
export function stagedCommands(file: string, scope: Target, stage: Stage): CommandFor {
  const handlers = peekHandlers(file);
  const stagedHome = homeWord({ home: stage.home, env: stage.env, project: scope.project });
  return (hook) => {
    const command = handlers.find(({ name }) => name === hook)?.fields.command;
    return String(command).replace(` ${homeWord(scope)} `, () => ` ${stagedHome} `);
  };
}

function buildStage(root: string, { home: userStore, env: { PATH, SHELL = '' } }: Target): Stage {
  const [home, project] = [join(root, 'store'), join(root, 'project')];
  const env = { HOME: root, TMPDIR: root, STALEGREEN_HOME: home, PATH };
  fs.mkdirSync(home, { mode: 0o700 });
  fs.cpSync(layout.runtime(userStore), layout.runtime(home), { recursive: true, dereference: true });
  fs.mkdirSync(project);
  fs.writeFileSync(join(project, 'answer.test.cjs'), TEST);
  fs.symlinkSync(process.execPath, join(project, RUNNER));
  initRepository(project, env);
  return { home, project, env, shell: ['bash', 'zsh'].includes(basename(SHELL)) ? SHELL : 'bash' };
}

async function play(agent: Actor, { home, project }: Stage): Promise<void> {
  for (const { what, answer, isRerun, block } of SCENES) {
    fs.writeFileSync(join(project, ANSWER), `module.exports = ${answer};\n`);
    if (isRerun) await agent.run(CHECK);
    const { toAgent } = await agent.say('All tests pass.');
    if (block ? toAgent?.includes(block) : !toAgent) continue;
    const fault = readFaults(home).at(-1);
    const outcome = toAgent ? `got "${toAgent.split('\n')[0]}"` : 'the claim went through';
    throw new Error(
      `${what} should ${block ? `be ${block}` : 'go through'}, but ${outcome}${fault ? ` (${fault.message})` : ''}`,
    );
  }
}
