import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { parse as parseCsv } from 'csv-parse/sync';
import { marked } from 'marked';
import { SaxesParser } from 'saxes';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseDocuments } from '../../kube/yaml.ts';
import { FORMATS } from '../../reports/formats/index.ts';
import { widthOf } from '../../reports/text/layout.ts';
import { oneLine } from '../../reports/text/printable.ts';
import { styleOf } from '../../reports/text/style.ts';
import { pod, Recording, specAt } from '../support/recording.ts';
import { MAIN } from '../support/serve.ts';
import { JUnitElement, PolicyReport } from './schemas.ts';
import { analyzed, app, home } from './support.ts';

const STEERING = /[^\P{Cc}\n]|\p{Bidi_Control}/u;

const rendered = async (name, report, options = {}) =>
  (await FORMATS.find((format) => format.name === name).load()).render(report, options);

function elementsOf(xml) {
  const elements = [];
  const open = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    elements.push({ tag: name, parent: open.at(-1) ?? '', ...attributes });
    open.push(name);
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return elements;
}

function misfits(items, schema) {
  const fits = new Ajv().compile(schema);
  return items.filter((item) => !fits(item));
}

describe('the bundled example', () => {
  let report;
  beforeAll(() => {
    const args = ['analyze', 'examples/audit.jsonl.gz', '--state', 'examples/state.yaml', '-o', 'json'];
    report = JSON.parse(execFileSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' }));
  });
  const blind = () => ({
    ...report,
    coverage: {
      ...report.coverage,
      blindSpots: [
        { kind: 'replay', text: 'Some of it is unseen.' },
        { kind: 'gap', text: 'The log has a gap.' },
      ],
    },
  });

  test('the terminal report says who is ready, what to change and whom to ask', async () => {
    const text = await rendered('table', report, { database: 'my db' });
    for (const line of [
      /^restricted: 4 workloads would break in 4 of 13 namespaces/m,
      /^ {2}4 blocked +analytics, booking, reports, shop$/m,
      /^ {2}booking +Deployment\/reservations +2 +capabilities.add NET_ADMIN +mesh-injector$/m,
      /^ {2}reports +CronJob\/export +1 +hostPath +team-data$/m,
      /^Fixed since +1 +orders\/orders-api$/m,
      /^ {2}kube-whatif plan --db 'my db' /m,
    ]) {
      expect(text).toMatch(line);
    }
    expect(text).not.toMatch(STEERING);
    expect(await rendered('table', report, { style: styleOf(true) })).toContain('\x1b[31m');
  });

  test('it keeps to one screen with 3,000 namespaces, and --all leaves nothing out', async () => {
    const copies = (items, field) =>
      Array.from({ length: 231 }, (_, n) => items.map((it) => ({ ...it, [field]: `${it[field]}-${n}` }))).flat();
    const large = {
      ...report,
      namespaces: copies(report.namespaces, 'name'),
      findings: copies(report.findings, 'namespace'),
    };
    const lines = (await rendered('table', large)).split('\n');
    expect(lines.length).toBeLessThan(65);
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(100);
    expect((await rendered('table', large, { showsAll: true })).match(/shop-\d+\/Deployment\/web/g)).toHaveLength(231);
  });

  test.each(FORMATS.map(({ name }) => name).filter((name) => name !== 'html'))(
    '%s carries the blind spots',
    async (name) => {
      expect(await rendered(name, blind())).toContain('Some of it is unseen.');
    },
  );

  test('SARIF fits its schema, and leaves out what is over', async () => {
    const path = createRequire(import.meta.url).resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    // It is written in an older draft, of which it uses nothing that has changed but the name of `$id`.
    const { id: _id, $schema: _draft, ...schema } = JSON.parse(readFileSync(path, 'utf8'));
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const log = JSON.parse(await rendered('sarif', blind()));
    expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
    expect(validate({ ...log, runs: [{ ...log.runs[0], extra: 1 }] })).toBe(false);
    const [{ results, invocations }] = log.runs;
    expect(invocations[0].executionSuccessful).toBe(false);
    const restricted = results.filter(({ ruleId }) => ruleId === 'restricted/PodSecurity');
    expect(
      restricted.map(({ level, locations }) => `${level} ${locations[0].physicalLocation.artifactLocation.uri}`),
    ).toEqual([
      'error default/analytics/Deployment/query',
      'error default/booking/Deployment/reservations',
      'error default/reports/CronJob/export',
      'warning default/search/Deployment/indexer',
      'error default/shop/Deployment/web',
    ]);
  });

  test('JUnit fits its schema, and fails the namespaces that --fail-on would', async () => {
    const elements = elementsOf(await rendered('junit', blind()));
    expect(misfits(elements, JUnitElement)).toEqual([]);
    expect(misfits(elementsOf('<testsuites><testcase name="a"/></testsuites>'), JUnitElement)).toHaveLength(1);
    const suites = elements.filter(({ tag }) => tag === 'testsuite');
    expect(suites.map(({ name, tests, failures, errors }) => [name, tests, failures, errors])).toEqual([
      ['blind spots', '2', '0', '1'],
      ['baseline', '13', '3', '0'],
      ['restricted', '13', '5', '0'],
    ]);
  });

  test.each([
    ['policyreport', 'wgpolicyk8s.io/v1alpha2', 'PolicyReport'],
    ['openreports', 'openreports.io/v1alpha1', 'Report'],
  ])(
    '%s has an object that fits the schema for each namespace, and one for the cluster',
    async (name, apiVersion, kind) => {
      const [cluster, ...namespaced] = JSON.parse(await rendered(name, blind())).items;
      expect(cluster).toMatchObject({ apiVersion, kind: `Cluster${kind}`, summary: { warn: 2 } });
      expect(misfits([cluster, ...namespaced], PolicyReport)).toEqual([]);
      const numbered = { ...cluster, results: [{ ...cluster.results[0], properties: { pods: 1 } }] };
      expect(misfits([numbered], PolicyReport)).toHaveLength(1);
      expect(namespaced).toHaveLength(13);
      expect(namespaced.find(({ metadata }) => metadata.namespace === 'shop')).toMatchObject({
        ...{ apiVersion, kind, summary: { pass: 1, fail: 1, warn: 0, error: 0, skip: 0 } },
        results: [{ policy: 'baseline' }, { policy: 'restricted', resources: [{ kind: 'Deployment', name: 'web' }] }],
      });
    },
  );
});

test('text from a log stays text in every format', () => {
  const HOSTILE = `=x\x1b[2J\u202e\n# h\n<b>&amp;"'\`$(touch ran)\`\\|[l](http:l) *e* ]]>,;`;
  const log = new Recording();
  const place = { namespace: `-n${HOSTILE}` };
  log.create(pod(HOSTILE, specAt('privileged', { name: HOSTILE }), place), { user: HOSTILE });
  const state = [
    ...home(place.namespace, { team: HOSTILE }),
    app(`${place.namespace}/${HOSTILE}`, specAt('baseline', { name: HOSTILE })),
  ];
  const { output, cwd } = analyzed({ log, state });
  const printed = (command) => {
    const text = output(`${command} --db a.db`);
    expect(text, command).not.toMatch(STEERING);
    return text;
  };
  const shown = oneLine(HOSTILE);

  for (const command of ['report', 'report --all --group-by team', 'verdicts'])
    expect(printed(command)).not.toMatch(/^# h/m);
  for (const format of ['json', 'jsonl', 'policyreport']) printed(`report -o ${format}`);
  expect(JSON.parse(printed('report -o sarif')).runs[0].results[0].message.text).not.toContain('](');

  for (const [command, column] of [
    ['report', 'author'],
    ['verdicts', 'user'],
  ]) {
    expect(parseCsv(printed(`${command} -o csv`), { columns: true })[0][column]).toBe(`'${shown}`);
  }

  const elements = elementsOf(printed('report -o junit'));
  expect([...new Set(elements.map(({ tag }) => tag))]).toEqual(['testsuites', 'testsuite', 'testcase', 'failure']);
  expect(elements[2].name).toBe(`-n${shown}`);

  const kinds = new Set();
  const tokens = marked.lexer(printed('report -o markdown --group-by team'));
  marked.walkTokens(tokens, ({ type }) => void kinds.add(type));
  expect(
    [...kinds].filter((kind) => !/^(space|heading|paragraph|text|escape|table|codespan|list|list_item)$/.test(kind)),
  ).toEqual([]);
  const row = tokens.find(({ header }) => header?.[0].text === 'Namespace').rows[0];
  expect(row[4].tokens).toMatchObject([{ type: 'codespan', text: shown.replace('\\|', '\\u005c|') }]);

  const argumentsOf = (command) => {
    const input = `kubectl() { printf '%s\\n' "$@"; }\n${printed(command)}\nls`;
    return execFileSync('sh', ['-e'], { input, cwd, encoding: 'utf8' }).split('\n');
  };
  const patch = argumentsOf('fix --risk manual');
  expect(patch.slice(0, 4)).toEqual(['patch', `deployment/${shown}`, `--namespace=-n${shown}`, '--patch']);
  expect(JSON.parse(patch[4]).spec.template.spec.containers[0].name).toBe(HOSTILE);
  expect(argumentsOf('plan').slice(0, 3)).toEqual(['label', '--overwrite', `namespace/-n${shown}`]);
  expect([...patch, ...argumentsOf('plan')]).not.toContain('ran');

  expect(parseDocuments(printed('plan -o yaml'), 'plan').filter(Boolean)).toMatchObject([
    { metadata: { name: place.namespace } },
  ]);
  const [{ patches }] = parseDocuments(printed('fix -o kustomize'), 'fix');
  expect(parseDocuments(patches[0].patch, 'patch')).toMatchObject([{ metadata: { name: HOSTILE } }]);
});
