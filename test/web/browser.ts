import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.ts';

/**
 * Gives a suite `open(url, options)`, which resolves to a new page. Its test fails if the page logs an error, opens a
 * dialog or asks for anything outside its origin. Options: `refusals`, the failed requests that the test brings about;
 * the rest are Playwright's.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function open(url, { refusals = [], ...options } = {}) {
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
    const page = await context.newPage();
    const faults = [];
    const home = new URL('.', url).href;
    await context.route(
      ({ href }) => !href.startsWith(home),
      (route) => {
        faults.push(`asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      const isExpected = refusals.some((refusal) => message.text().includes(`${refusal}`));
      if (['error', 'warning'].includes(message.type()) && !isExpected) faults.push(message.text());
    });
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'confirm') faults.push(`opened a dialog: ${dialog.message()}`);
      return dialog.accept();
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

const PATIENCE = { timeout: 20_000 };

export const link = (within, name) => within.getByRole('link', { name, exact: true });
export const button = (within, name) => within.getByRole('button', { name });
export const card = (page, name) => page.getByRole('region', { name });
export const main = (page) => page.getByRole('main');

/** Waits until a part of the page holds a text. */
export const shows = (within, text) => expect.poll(() => within.innerText(), PATIENCE).toMatch(text);

/** Waits until a table's column has these texts. */
export const lists = (within, title, texts) =>
  expect.poll(() => within.locator(`td[data-title="${title}"] > div`).allTextContents(), PATIENCE).toEqual(texts);

/** Presses a copy button, and resolves to what it copied. */
export async function copied(page, what) {
  await button(page, `Copy ${what}`).click();
  await button(page, `Copied ${what}`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
