import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EDIT, GREEN, makeConversation, SHELLS } from '../support/conversation.js';

/** Counts the starts of the hook before a call, through a Node that keeps a tally. */
function counting(options) {
  const conversation = makeConversation(options);
  const { root, store, write, read } = conversation;
  const tally = write(`${root}/tally`, '');
  const node = write(`${root}/node`, `#!/bin/sh\necho "$1" >>${tally}\nexec ${process.execPath} "$@"\n`);
  write(`${store}/runtime/node-path`, `${node}\n`);
  return { ...conversation, starts: () => read(tally).split('before-shell').length - 1 };
}

describe('a check that is run again', () => {
  test.each(SHELLS)('is armed without Node, and recorded like the first time, under %s', (shell) => {
    const { agent, starts, receipts, faults } = counting({ shell });
    const command = `pytest -k 'it'\\''s "é" $(x)' 2>&1 | tail -1`;
    const [first, second] = [agent.run(command), agent.run(command)];
    expect(starts()).toBe(1);
    expect(second.output).toBe(first.output);
    expect(second.toAgent.replace(/r-\w+/, '')).toBe(first.toAgent.replace(/r-\w+/, ''));
    expect(receipts().map(({ source }) => source)).toEqual(['recorded', 'recorded']);
    expect(new Set(receipts().flatMap(({ calls }) => calls)).size).toBe(2);
    agent.run(EDIT);
    expect(agent.say(GREEN).toAgent).toContain('STALE');
    expect(faults()).toBe('');
  });

  test('is what its task is now', () => {
    const { agent, write, starts, receipts } = counting({ files: { Makefile: 'verify:\n\tpytest\n' } });
    agent.run('make verify');
    write('Makefile', 'verify:\n\truff check\n');
    agent.run('make verify');
    expect(starts()).toBe(1);
    expect(
      receipts()
        .map(({ steps }) => steps[0].categories[0])
        .sort(),
    ).toEqual(['lint', 'test']);
  });

  test('is observed where the prelude does not run', () => {
    const { agent, arm, starts, receipts } = counting();
    agent.run('pytest');
    const call = arm('pytest');
    agent.hook('after-shell', { ...call, hook_event_name: 'PostToolUseFailure', error: 'Exit code 1\n1 failed' });
    expect(starts()).toBe(1);
    expect(
      receipts()
        .map(({ source, exit }) => `${source} ${exit}`)
        .sort(),
    ).toEqual(['observed 1', 'recorded 0']);
  });

  test.each([
    ['the settings changed', 'pytest', `echo '{"mode":"off"}' > .stalegreen.json`],
    ['a task beside it could become a check', 'make verify && pytest', 'true'],
    ['a part of it cannot be recorded', 'pytest && sh -c "pytest | cat"', 'true'],
  ])('goes to Node if %s', (_, command, between) => {
    const { agent, sh, starts } = counting({ files: { Makefile: 'verify:\n\techo soon\n' } });
    agent.run(command);
    sh(between);
    agent.run(command);
    expect(starts()).toBe(2);
  });

  test('still runs, and is recorded, once its Node has been removed', () => {
    const { agent, root, store, write, receipts } = makeConversation();
    const node = `${root}/old-node`;
    fs.copyFileSync(process.execPath, node);
    write(`${store}/runtime/node-path`, `${node}\n`);
    const first = agent.run('pytest');
    fs.rmSync(node);
    expect(agent.run('pytest').output).toBe(first.output);
    expect(receipts().map(({ source }) => source)).toEqual(['recorded', 'recorded']);
  });

  test('follows the settings of a folder with a quote in its name', () => {
    const { arm, write, project, store, agent } = makeConversation();
    const cwd = `${project}/a"b`;
    write(`${cwd}/app.py`, '');
    arm('pytest', { cwd });
    write(`${cwd}/.stalegreen.json`, '{"mode":"off"}');
    const { tool_use_id } = arm('pytest', { cwd });
    expect(fs.existsSync(`${store}/calls/${agent.session}.${tool_use_id}.sh`)).toBe(false);
  });

  test('leaves no secret behind', () => {
    const { agent, store } = counting();
    agent.run('API_TOKEN=hunter2hunter2 pytest');
    const files = fs.readdirSync(store, { recursive: true }).map((name) => `${store}/${name}`);
    expect(files.filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file).includes('hunter2'))).toEqual([]);
  });
});
