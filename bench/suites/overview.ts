import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import type { Overview } from '../../reports/overview.ts';
import { launchChromium } from '../../scripts/chromium.ts';
import { type Bench, kubeWhatif, type Suite } from '../bench.ts';
import { median } from '../measure.ts';

/** How many times the busy log holds 12,000 namespaces, at the default size. */
const TIMES = { example: 3.6, given: 10 };

const BOUNDS: Record<string, number> = {
  'Readiness and the list are drawn': 3,
  'The plan is drawn after that': 3,
  'The next page': 0.3,
  'A search': 0.3,
  "A namespace's page": 1,
};

/** Optional, since at the default size it writes a log of several GB. Times are in a browser, against `serve`. */
export const overview: Suite = {
  name: 'overview',
  needs: ['chromium'],
  isOptional: true,
  async run(bench) {
    const db = await bench.database(TIMES[bench.options.generator ? 'given' : 'example']);
    const [node = '', ...args] = kubeWhatif('serve', '--db', db, '--port=0');
    const service = spawn(node, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    const closed = once(service, 'close');
    try {
      await measurePage(bench, await caughtUp(service.stderr));
    } finally {
      service.kill();
      await closed;
    }
  },
};

/** Resolves to the service's URL. */
async function caughtUp(log: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(log)) {
    if (!line.includes('"message":"listening"')) continue;
    const { url } = JSON.parse(line);
    while (!((await (await fetch(`${url}/v1/status`)).json()) as { caughtUp: boolean }).caughtUp) await setTimeout(200);
    return url;
  }
  throw new Error('serve ended before it listened');
}

async function measurePage(bench: Bench, url: string): Promise<void> {
  const text = await (await fetch(`${url}/v1/overview`)).text();
  const { namespaces }: Overview = JSON.parse(text);
  const browser = await launchChromium();
  try {
    const visits: number[][] = [];
    // The first visit is not counted.
    for (let n = 0; n <= bench.options.runs; n++)
      visits.push(await visit(await browser.newPage(), url, namespaces.at(-1)?.name ?? ''));
    console.log(`\n### The overview, with ${namespaces.length} namespaces\n`);
    bench.target('/v1/overview', text.length / 1e6, ' MB');
    for (const [n, [label, atMost]] of Object.entries(BOUNDS).entries()) {
      bench.target(label, median(visits.slice(1).map((times) => times[n] ?? Number.NaN)), ' s', { atMost });
    }
  } finally {
    await browser.close();
  }
}

/** The seconds that each step takes, in the order of `BOUNDS`. */
async function visit(page: Page, url: string, name: string): Promise<number[]> {
  const list = page.locator('#namespaces');
  const steps: [act: () => Promise<unknown>, result: Locator][] = [
    [() => page.goto(url), list],
    [async () => {}, page.locator('h2', { hasText: 'Fix next' })],
    [() => list.locator('.pager > :last-child').dispatchEvent('click'), list.locator('.pager', { hasText: '51–' })],
    [() => list.locator('[type=search]').fill(name), list.locator('header', { hasText: 'match' })],
    [() => list.locator('.name').first().dispatchEvent('click'), page.locator('h2', { hasText: 'Findings' })],
  ];
  const times = [];
  for (const [act, result] of steps) {
    const start = performance.now();
    await act();
    // Playwright's own waiting backs off to half a second, which would be most of the figure.
    while ((await result.count()) === 0) {
      if (performance.now() - start > 60_000) throw new Error(`the page never showed ${result}`);
      await setTimeout(10);
    }
    times.push((performance.now() - start) / 1000);
  }
  await page.close();
  return times;
}
