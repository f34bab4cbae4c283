import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { has } from '../support/needs.ts';
import { cli, serve } from '../support/serve.ts';
import { button, card, copied, link, lists, main, shows, useBrowser } from './browser.ts';

describe.skipIf(!has('chromium'))('the page that serve serves, on the bundled example', () => {
  const open = useBrowser();
  let folder, service;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'kube-whatif-'));
    const db = join(folder, 'example.db');
    await cli(['analyze', 'examples/audit.jsonl.gz', '--state=examples/state.yaml', '--db', db, '--workers=1']);
    service = await serve(['--db', db, '--workers=1'], { keep: true });
    await service.caughtUp();
  });
  afterAll(async () => {
    await service?.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  const at = (route) => `${service.url}/#/${route}`;

  test('leads from the overview to a fix, and on to the request that shows the need for it', async () => {
    const page = await open(service.url);
    await button(page, /Blocked/).click();
    await lists(card(page, 'Namespaces'), 'Namespace', ['analytics', 'booking', 'reports', 'shop']);
    await link(card(page, 'Namespaces'), 'shop').click();
    await link(card(page, 'Findings'), 'Deployment/web').click();
    await shows(card(page, /PodSecurity/), 'ci:deployer');
    await shows(card(page, /The fix/), 'Verified by replay');
    const { fixes } = await service.get('/v1/fixes?namespace=shop');
    const { command } = fixes.find(({ workload }) => workload === 'Deployment/web').steps[0];
    expect(command).toMatch(/^kubectl patch deployment\/web /);
    expect(await copied(page, 'step 1')).toBe(command);

    await card(page, 'Denied requests').getByRole('link').first().click();
    await shows(card(page, 'Step by step'), 'PodSecurity denies it with status 403');
    await shows(card(page, 'Step by step'), 'securityContext.allowPrivilegeEscalation is unset');
  });

  test("offers the plan's label commands, and blames the injector", async () => {
    const page = await open(service.url);
    const { namespaces } = await service.get('/v1/plan');
    const script = await copied(page, 'commands');
    expect(script.split('\n')).toEqual(namespaces.flatMap(({ command }) => command ?? []));
    expect(script).toMatch(/\/orders \S+enforce=restricted/);
    await link(card(page, 'Fix next'), 'booking').click();
    await shows(card(page, 'Findings'), /the template passes.*mesh-injector/);
  });

  test('keeps its filters in the URL', async () => {
    const page = await open(service.url);
    await page.getByLabel('Scenario').selectOption('baseline');
    await page.getByLabel('State').selectOption('blocked');
    await page.getByLabel('Search namespaces').fill('cronjob');
    await page.waitForURL(at('?scenario=baseline&state=blocked&search=cronjob'));
    await page.reload();
    await lists(card(page, 'Namespaces'), 'Namespace', ['reports']);
    await shows(card(page, 'Readiness'), 'can enforce Baseline');
    await link(card(page, 'Namespaces'), 'reports').click();
    await shows(card(page, 'Findings'), 'hostPath');
    await page.goBack();
    await lists(card(page, 'Namespaces'), 'Namespace', ['reports']);
    await page.getByLabel('Search namespaces').fill('nothing of the kind');
    await shows(card(page, 'Namespaces'), 'No namespace matches');
  });

  test('counts only the requests of a time range', async () => {
    const { coverage } = await service.get('/v1/overview');
    const page = await open(at('requests'));
    await link(page, /^CREATE/)
      .first()
      .waitFor();
    await button(page, 'All time').click();
    await page.getByLabel('Until (UTC)').fill(`${coverage.from.slice(0, 16)}`);
    await shows(card(page, 'Verdicts'), 'No request in this range matches');
    await page.waitForURL(/until=/);
  });

  test('shows who weakened a label, and what got in', async () => {
    const page = await open(at('timeline'));
    const weakening = card(page, 'Weakenings').getByRole('article').filter({ hasText: 'Namespace/payments' });
    await shows(weakening, 'on-call (as break-glass)');
    await lists(weakening, 'Fails', ['Baseline']);
    await card(page, 'Enforced levels')
      .getByRole('link', { name: /^privileged.*set by on-call/ })
      .click();
    await shows(main(page), 'UPDATE namespaces payments');
  });

  test('draws quota use under a limit that follows the headroom', async () => {
    const page = await open(at('quota'));
    await link(page, 'shop').click();
    await page.getByLabel('Headroom, %').selectOption('100');
    const [{ entries, manifest }] = (await service.get('/v1/quota?namespace=shop&headroom=100')).namespaces;
    const { peak } = entries.find(({ name }) => name === 'pods');
    await page.getByRole('img', { name: `pods over time. Peak ${peak}, proposed limit ${2 * peak}` }).waitFor();
    expect(await copied(page, 'the quota')).toBe(manifest);
  });

  test('points at the line of an error, then runs the mended scenario, compares it and removes it', async () => {
    const page = await open(at('scenarios'), { refusals: [400] });
    await button(page, 'two-replicas').click();
    const editor = page.getByLabel('Scenario YAML');
    const text = await editor.inputValue();
    await editor.fill(text.replace('>= 2', '>= >'));
    await button(page, 'Run replay').click();
    await shows(page.getByRole('alert'), /^Line 14\s.*does not compile/s);

    await editor.fill(text);
    await button(page, 'Run replay').click();
    await shows(card(page, 'Replays').getByRole('listitem').filter({ hasText: 'two-replicas' }), 'Replayed');
    await page.getByLabel('From').selectOption('baseline');
    await page.getByLabel('To', { exact: true }).selectOption('two-replicas');
    await shows(card(page, 'Compare'), /Newly denied.*Deployment\/indexer.*Newly allowed/s);
    await link(page, 'See the result').click();
    await button(page, /Blocked/).click();
    await lists(page, 'In the way', ['Deployment/indexer']);

    await link(page, 'Scenarios').click();
    await button(page, 'Edit baseline').click();
    await expect.poll(() => editor.inputValue()).toContain('enforce: baseline');
    await button(page, 'Remove two-replicas').click();
    await link(card(page, 'Replays'), 'two-replicas').waitFor({ state: 'detached' });
    expect((await service.get('/v1/scenarios')).items.map(({ name }) => name)).toEqual(['baseline', 'restricted']);
  });

  test('can be walked by keyboard, which goes on from the top of each new page', async () => {
    const page = await open(at('?search=shop'));
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    await lists(card(page, 'Namespaces'), 'Namespace', ['shop']);
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Skip to content');
    await page.keyboard.press('Enter');
    for (let n = 0; n < 80 && (await focused()) !== 'Deployment/web'; n++) await page.keyboard.press('Tab');
    expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe('solid');
    await page.keyboard.press('Enter');
    await card(page, /The fix/).waitFor();
    await page.keyboard.press('Tab');
    expect(await page.evaluate(() => document.activeElement.closest('nav').ariaLabel)).toBe('Breadcrumb');
  });

  const VIEWS = ['violations', 'running', 'exemptions', 'fixes'].map((view) => `timeline?view=${view}`);
  const PLACES = [
    'namespace?namespace=shop',
    'workload?namespace=shop&workload=Deployment/web',
    'quota?namespace=shop',
  ];
  const ROUTES = ['', 'timeline', 'quota', 'requests', 'scenarios', 'coverage', ...VIEWS, ...PLACES];

  test.each(['light', 'dark'])('fits a phone and has readable text on every page, in %s', async (colorScheme) => {
    const page = await open(at('none'), { colorScheme, viewport: { width: 360, height: 700 } });
    for (const route of ROUTES) {
      await page.goto(at(route));
      await page.locator('main .card').first().waitFor();
      await expect.poll(() => page.locator('.loading').count(), { timeout: 30_000 }).toBe(0);
      expect({ route, ...(await page.evaluate(inspect)) }).toEqual({ route, overflow: 0, faint: [], alerts: 0 });
    }
  });

  test('says what is wrong with a link, and with a service that does not answer', async () => {
    const page = await open(at('namespace?namespace=shpo'), { refusals: [400, 404, 'ERR_INTERNET_DISCONNECTED'] });
    await shows(page.getByRole('alert'), /shpo.*shop/);
    await page.goto(at('request?id=none'));
    await shows(main(page), 'The history has no write with this ID');
    await page.context().setOffline(true);
    await link(page, 'Coverage').click();
    await shows(page.getByRole('alert'), 'The service does not answer');
    await page.context().setOffline(false);
    await button(page, 'Try again').click();
    await shows(card(page, 'What was read'), 'v1.34');
  });
});

/** Runs in the page. `faint` lists the texts whose contrast is under the 4.5 of WCAG AA. */
function inspect() {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const groundOf = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor.startsWith('rgba') ? groundOf(element.parentElement) : backgroundColor;
  };
  const faint = [...document.body.querySelectorAll('div *')].filter((element) => {
    if (![...element.childNodes].some((node) => node instanceof Text && node.data.trim())) return false;
    const pair = [getComputedStyle(element).color, groundOf(element)].map(luminance);
    return Math.max(...pair) / Math.min(...pair) < 4.5;
  });
  const { scrollWidth, clientWidth } = document.documentElement;
  const alerts = document.querySelectorAll('[role=alert]').length;
  return { overflow: Math.max(0, scrollWidth - clientWidth), faint: faint.map((it) => it.textContent), alerts };
}
