import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { has } from '../support/needs.ts';
import { until } from '../support/processes.ts';
import { scratchFolder, serve } from '../support/serve.ts';
import { button, card, link, main, shows, useBrowser } from './browser.ts';

describe.skipIf(!has('chromium'))('a service with tokens', () => {
  const open = useBrowser();

  test('takes one from the printed link or the form, and asks for the admin token only to change something', async () => {
    const folder = scratchFolder();
    const service = await serve(['--db', join(folder, 'x.db'), '--tokens', folder, '--create-tokens', '--workers=1']);
    const tokenOf = (scope) => readFileSync(join(folder, scope), 'utf8').trim();
    const printed = await until('the link', () => service.printed[0]);
    const page = await open(printed.replace('Sign in: ', ''), { refusals: [401, 403] });
    const signIn = async (label, token) => {
      await page.getByLabel(label).fill(token);
      await page.keyboard.press('Enter');
    };

    await shows(main(page), 'Nothing has been read yet');
    await page.waitForURL(`${service.url}/#/`);
    await page.reload();
    await link(page, 'Scenarios').click();
    await shows(card(page, 'Replays'), 'restricted');

    await button(page, 'Sign out').click();
    await shows(main(page), 'Sign in');
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
    for (const token of ['not-a-token-of-this-service', tokenOf('ingest')]) {
      await Promise.all([page.waitForResponse(/scenarios/), signIn('Token', token)]);
      await shows(page.getByRole('alert'), 'did not accept that token');
    }
    await signIn('Token', tokenOf('read'));

    await page.getByLabel('Name').fill('mine');
    await button(page, 'Run replay').click();
    await signIn('Admin token', tokenOf('admin'));
    await link(card(page, 'Replays'), 'mine').waitFor();
  });
});
