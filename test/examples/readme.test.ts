import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folder } from '../support/recording.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

test("the README's sample is how the example's report begins", () => {
  const [, sample] = /```text\n([^`]+)```/.exec(read('README.md'));
  const report = execSync('npm run --silent example', { cwd: ROOT, encoding: 'utf8' });
  expect(report.slice(0, sample.length)).toBe(sample);
});

test.each(['migration', 'history'])('the samples in docs/%s.md are what their commands print', (name) => {
  const { cwd, output } = folder();
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  const steps = [...read(`docs/${name}.md`).matchAll(/```(sh|console)\n(.*?)```/gs)].flatMap(([, kind, text]) =>
    kind === 'console'
      ? [/^\$ kube-whatif (.*)\n([\s\S]*)/.exec(text)]
      : [...text.matchAll(/^kube-whatif (analyze examples.*|explain .*)/gm)],
  );
  expect(steps.length).toBeGreaterThan(2);
  for (const [, command, sample = '\n'] of steps) expect(output(command), command).toContain(sample);
});

test.each([
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
])('every link in %s leads somewhere', (page) => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [
    ...read(page)
      .replace(/```[^`]*```|`[^`\n]*`/g, '')
      .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
  ];
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
