import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { has } from '../support/needs.ts';
import { cli, scratchFolder, serve } from '../support/serve.ts';
import { enforcing, namespace, pod, Story, stamp } from '../support/story.ts';
import { button, card, copied, link, lists, main, shows, useBrowser } from './browser.ts';

async function htmlFile(args, input = '') {
  const { code, stdout, stderr } = await cli([...args, '-o', 'html'], input);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  const path = join(scratchFolder(), 'report.html');
  writeFileSync(path, stdout);
  return pathToFileURL(path).href;
}

describe.skipIf(!has('chromium'))('the HTML file', () => {
  const open = useBrowser();

  test('leads to a fix offline, and says which views need the service', async () => {
    const url = await htmlFile(['analyze', 'examples/audit.jsonl.gz', '--state=examples/state.yaml', '--workers=1']);
    const page = await open(url, { offline: true });
    await shows(card(page, 'Fix next'), 'injector');
    await link(card(page, 'Namespaces'), 'shop').click();
    await lists(card(page, 'Findings'), 'Workload', ['Deployment/web']);
    await link(page, 'Deployment/web').click();
    expect(await copied(page, 'step 1')).toMatch(/^kubectl patch deployment\/web /);
    await shows(card(page, 'Denied requests'), 'This file does not hold single requests');

    await link(page, 'Timeline').click();
    await shows(card(page, 'Weakenings'), 'on-call (as break-glass)');
    await link(page, 'Quota').click();
    await link(page, 'shop').click();
    await page.getByRole('img', { name: /^requests.cpu over time/ }).waitFor();
    await link(page, 'Scenarios').click();
    await shows(main(page), 'That needs the service');
  });

  test('puts blind spots first, pages a long list and groups it by a label', async () => {
    const story = new Story();
    for (let n = 100; n < 220; n++) story.create(n, namespace(`ns-${n}`, { team: n < 218 ? 'red' : 'blue' }));
    const page = await open(await htmlFile(['analyze', '-', '--workers=1', '--group-by=team'], `${story.log}`));
    await shows(main(page), /blind spot.*No --state.*120 namespaces/s);
    for (const range of ['51–100', '101–120', '101–120']) {
      await button(page, 'Next').click({ force: true });
      await shows(card(page, 'Namespaces'), `${range} of 120`);
    }
    await lists(page, 'Ready', ['2', '118']);
    await button(page, 'blue').click();
    await lists(page, 'Namespace', ['ns-218', 'ns-219']);
  });

  test('keeps the label commands of each cluster apart', async () => {
    const db = join(scratchFolder(), 'fleet.db');
    for (const [cluster, context] of [
      ['east', 'hardened'],
      ['west', 'privileged'],
    ]) {
      const { log } = new Story()
        .create(0, namespace('first'))
        .create(90, namespace('shop', {}, { creationTimestamp: stamp(90) }))
        .create(91, pod('shop/app', context));
      await cli(['analyze', '-', '--db', db, `--cluster-name=${cluster}`, '--workers=1'], `${log}`);
    }
    const page = await open(await htmlFile(['report', '--db', db]));
    await link(card(page, 'Label today'), 'east/shop').waitFor();
    expect(await button(page, 'Copy commands').count()).toBe(0);
    for (const cluster of ['east', 'west']) await page.getByText(`for cluster ${cluster}`).click();
    expect(await copied(page, 'commands for east')).toMatch(/shop \S+enforce=restricted/);
    expect(await copied(page, 'commands for west')).not.toMatch(/shop \S+enforce=/);
  });

  test('holds nothing of the namespaces that it leaves out, and works in a pipeline’s sandbox', async () => {
    const url = await htmlFile(['analyze', 'examples/audit.jsonl.gz', '--workers=1', '-n', 'shop']);
    const html = readFileSync(new URL(url), 'utf8');
    expect(html.match(/payments|booking|on-call/g)).toBeNull();
    const headers = { 'content-type': 'text/html', 'content-security-policy': 'sandbox allow-scripts' };
    const server = createServer((_, response) => response.writeHead(200, headers).end(html)).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const page = await open(`http://127.0.0.1:${server.address().port}/`);
    await page.getByLabel('Search namespaces').fill('sh');
    await link(card(page, 'Namespaces'), 'shop').click();
    await lists(page, 'Workload', ['Deployment/web']);
  });

  test('shows markup in names, users, messages and user agents as text, as the service does', async () => {
    const markup = (tag) => `<${tag}><img src=x onerror=alert(1)>"'&amp;<!--$&`;
    const [name, user, agent] = [markup('b'), `</script>${markup('script')}\u202e\u001b[2J`, markup('u')];
    const shownUser = `</script>${markup('script')}\\u202e\\u001b[2J`;
    const story = new Story()
      .create(0, enforcing('shop', 'restricted'))
      .update(1, enforcing('shop', 'privileged'), { user })
      .create(2, pod(`shop/${name}`, 'privileged', { container: { name: markup('i') } }), {
        user,
        id: markup('s'),
      });
    for (const event of story.log.events) event.userAgent = agent;
    const { db } = await story.analyzed();
    const file = await htmlFile(['report', '--db', db]);
    const service = await serve(['--db', db, '--workers=1']);
    await service.caughtUp();

    let page;
    const showsAsText = async (text) => {
      await shows(main(page), text);
      expect(await page.locator('main :is(img, script, u, s)').count()).toBe(0);
    };
    for (const url of [file, service.url]) {
      page = await open(`${url}#/timeline`);
      await showsAsText(shownUser);
      await link(page, 'Overview').click();
      await showsAsText(shownUser);
      await link(card(page, 'Namespaces'), `Pod/${name}`).click();
      await page.getByText('The API server’s words').click();
      await showsAsText(`privileged (container "${markup('i')}"`);
      expect(await page.title()).toBe(`Pod/${name} · kube-whatif`);
    }
    await card(page, 'Denied requests').getByRole('link').click();
    await showsAsText(agent);
    await showsAsText(`Request ${markup('s')}`);
  });
});
