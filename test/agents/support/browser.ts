import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const OFFLINE = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** DSH's page in the Chromium on the PATH, at a new conversation in the project. An error in the page fails the test. */
export async function openDshPage(box, web, options = {}) {
  await web.call('workspace.create', { path: box.project });
  const executablePath = box.sh('command -v chromium').trim();
  const browser = await chromium.launch({ executablePath, env: box.env, args: OFFLINE });
  const errors = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  const page = await browser.newPage({ viewport: { width: 1400, height: 960 }, locale: 'en-US', ...options });
  page.on('pageerror', (error) => errors.push(error)).setDefaultTimeout(60_000);
  await page.goto(web.url);
  await page.getByRole('dialog').getByRole('button').click();
  return page;
}
