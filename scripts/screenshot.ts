// Draws docs/overview.png from the bundled example. Run `npm run build` first.
import { execFileSync } from 'node:child_process';
import { launchChromium } from './chromium.ts';

const analyze = ['dist/main.js', 'analyze', 'examples/audit.jsonl.gz', '--state=examples/state.yaml', '-o', 'html'];
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1240, height: 1032 } });
  await page.setContent(execFileSync(process.execPath, analyze, { encoding: 'utf8' }));
  await page.getByRole('heading', { name: 'Fix next' }).waitFor();
  await page.screenshot({ path: 'docs/overview.png' });
} finally {
  await browser.close();
}
