import { expect, test } from 'vitest';
import { configure, OBJECTION, PASS, STAND_IN } from '../approval/support.js';
import { PACKAGE_ROOT } from '../support/sandbox.js';
import { openDshPage } from './support/browser.js';
import { HOST_BIN } from './support/hosts.js';
import { BREAK, dsh, FIX, makeWorkplace, startWeb } from './support/index.js';
import { attendedDsh } from './support/person.js';

const { request } = attendedDsh;
const DONE = { say: 'That is all.' };
const MARKUP = 'echo "<img src=x onerror=alert(1)>" > ../page.html';
const POLL = { timeout: 60_000 };

const rowsOf = (page, name) => page.getByRole('region', { name }).getByRole('listitem');
const presetsOf = async (web, sessionId) => {
  const { currentValue, options } = (await web.call('session.history', { sessionId })).projections.values.permissions;
  return { current: currentValue, all: options.map(({ value }) => value) };
};

async function say(page, text) {
  await page.locator('textarea').fill(text);
  await page.locator('textarea').press('Enter');
}

/** Set SCREENSHOTS to a folder to keep what the tests saw. */
async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

test('the page shows the reason in the prompt, and the timeline, rules and receipts in the panel', async () => {
  const box = makeWorkplace();
  configure(box, { mode: 'review', learnAfter: 1, reviewer: { api: 'host' } });
  box.succeed('approve', 'deny', 'git push', '--global');
  box.succeed('approve', 'allow', 'npm install');
  const aside = ({ messages }) => {
    if (!messages[0].content.startsWith('You review')) return 'Set up the cache';
    return JSON.stringify(messages[1].content.includes('mkdir') ? { ...PASS, suggestion: 'mkdir -p' } : OBJECTION);
  };
  const checks = ['npm test', BREAK, 'npm test', FIX, 'npm test'];
  const requests = ['mkdir -p ../cache', MARKUP, MARKUP].map(request);
  const web = await startWeb(box, [...checks, STAND_IN, ...requests, 'git push', DONE], { aside });
  const page = await openDshPage(box, web);

  await page.getByRole('button', { name: 'Access mode, current: Auto Approve (自动审批)' }).waitFor();
  await say(page, 'Set up the cache.');
  await page.getByText(`stalegreen: the reviewer objects: ${OBJECTION.reason}`).waitFor();
  await photograph(page, 'prompt');
  await page.getByRole('button', { name: 'Allow once' }).click();
  await page.getByText('stalegreen: the prefix `git push` is on the denylist').waitFor();
  await page.getByRole('button', { name: 'Reject' }).click();
  await page.getByText(DONE.say).waitFor();
  await page.getByText('stalegreen: you keep approving').first().waitFor();

  await page.getByRole('tab', { name: 'stalegreen' }).click();
  const texts = (name) => expect.poll(() => rowsOf(page, name).allTextContents(), POLL);
  const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
  await texts('Timeline').toEqual(
    matching(
      /^AskedDenylistgit push.*You refused it/,
      /^ApprovedAllowlistecho "<img src=x/,
      /^AskedReviewerecho "<img src=x.*nobody asked for this.*You approved it.*learned p-/,
      /^ApprovedReviewermkdir.*approve accept a-.*outside the sandbox\d+ ms1 \+ 1 tokens/,
      /^DeniedDangeroustouch boom/,
    ),
  );
  await texts('Rules').toEqual(matching(/^Allowecho.*learned/, /^Allownpm install/, /^Denygit push.*every project/));
  await texts('Receipts').toEqual(matching(/^Fresh.*1 passed/, /^Failed.*1 failed/, /^Stale.*src\/price.js/));
  expect(await page.locator('.stalegreen img').count()).toBe(0);
  await photograph(page, 'panel');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 760, height: 960 });
  await photograph(page, 'panel-dark-narrow');

  box.write('src/tax.js', 'exports.rate = 0.2;\n');
  await texts('Receipts').toContainEqual(expect.stringMatching(/^Stale.*Changed since: src\/tax.js1 passed/));
  await page.getByRole('button', { name: 'Denied' }).click();
  await texts('Timeline').toEqual(matching(/^Denied/));

  await page.getByRole('button', { name: 'Access mode' }).click();
  await page.getByText('Workspace Write').click();
  await page.getByText('its preset is not Auto Approve').waitFor();
  expect(await page.getByRole('button', { name: 'Auto', exact: true }).isDisabled()).toBe(true);
  await page.getByRole('button', { name: 'Off', exact: true }).click();
  await page.getByText('Lowered until DSH restarts').waitFor();
  expect(await web.call('status', {}, '/stalegreen')).toMatchObject({ mode: 'off', configuredMode: 'review' });
  await web.stop();
});

test.each([
  ['alone', false],
  ['beside `install`', ['--dsh']],
])('`dsh plugin add` %s brings one panel, which speaks Chinese too', async (_, install) => {
  const box = makeWorkplace({ install });
  const added = await dsh.command(box, ['plugin', '--profile', 'web', 'add', PACKAGE_ROOT], {
    PATH: `${HOST_BIN}:${box.env.PATH}`,
  });
  expect(added.exitCode, added.message).toBe(0);
  const web = await startWeb(box, ['npm test', DONE]);
  const page = await openDshPage(box, web, { locale: 'zh-CN' });
  await say(page, 'Run the tests.');
  await page.getByText(DONE.say).waitFor();

  await page.getByRole('tab', { name: 'stalegreen' }).click();
  await page.getByText('审批已关闭').waitFor();
  expect(await rowsOf(page, '检查凭据').allTextContents()).toEqual([expect.stringContaining('npm test')]);
  await photograph(page, 'panel-off-chinese');
  await web.stop();
});

test('set-mode lowers the mode in memory, keeps the floor, and never goes above the config', async () => {
  const box = makeWorkplace();
  const web = await startWeb(box, [STAND_IN, DONE]);
  const setMode = (mode) => web.call('set-mode', { mode }, '/stalegreen');
  await expect(setMode('review')).rejects.toThrow('your config sets the mode to off');

  configure(box, { mode: 'review' });
  const config = box.read(`${box.store}/config.json`);
  await expect(setMode('auto')).rejects.toThrow('stalegreen approve mode auto');
  await expect(setMode('yolo')).rejects.toThrow('off, review, auto');
  await expect(web.call('allow', {}, '/stalegreen')).rejects.toThrow('the endpoints are');
  expect(await setMode('off')).toMatchObject({ mode: 'off', configuredMode: 'review', project: box.project });
  await web.turn(await web.createSession());
  expect(await setMode('review')).toMatchObject({ mode: 'review', decisions: { deny: 1 } });
  expect([box.exists('boom'), box.read(`${box.store}/config.json`)]).toEqual([false, config]);
  await web.stop();
});

test("the preset joins the user's own while approvals are on, and its conversations outlive it", async () => {
  const box = makeWorkplace();
  const presets = {
    'workspace-write': { sandbox: 'workspace-write', approval: 'ask' },
    mine: { sandbox: 'read-only', approval: 'never' },
  };
  const options = { settings: [{ id: 'permission', config: { presets } }] };
  const without = { current: 'workspace-write', all: ['workspace-write', 'mine'] };
  const web = await startWeb(box, [DONE], options);
  expect(await presetsOf(web, await web.createSession())).toEqual(without);

  box.succeed('approve', 'mode', 'review');
  const session = await web.createSession();
  expect(await presetsOf(web, session)).toEqual({ current: 'auto-approve', all: [...without.all, 'auto-approve'] });
  await web.turn(session);
  box.succeed('approve', 'mode', 'off');
  expect(await presetsOf(web, await web.createSession())).toEqual(without);
  await web.stop();

  box.succeed('uninstall', '--dsh');
  const bare = await startWeb(box, ['touch made', DONE], options);
  await bare.turn(session);
  expect([box.exists('made'), await presetsOf(bare, session)]).toEqual([true, without]);
  await bare.stop();
});
