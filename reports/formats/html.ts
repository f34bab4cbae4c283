import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { buildHistory, QUESTIONS } from '../history/index.ts';
import type { History } from '../history/types.ts';
import { buildFixes } from '../plan/fixes.ts';
import { buildPlan } from '../plan/plan.ts';
import type { Fixes, Plan } from '../plan/types.ts';
import { buildSizing } from '../quota/sizing.ts';
import type { QuotaSizing } from '../quota/types.ts';
import type { Report } from '../types.ts';
import { POD_SECURITY } from '../wording.ts';
import type { RenderOptions } from './index.ts';

/** The answers that the file carries. The page says of any other that it needs the service. */
export interface Embedded {
  readonly madeAt: string;
  readonly report: Report;
  readonly plan?: Plan;
  readonly fixes?: readonly Fixes[];
  readonly history?: History;
  readonly quota?: QuotaSizing;
}

/** Past this many namespaces, the series of their use would be most of the file. */
const MOST_CHARTED = 200;

const asset = (name: string) => readFileSync(createRequire(import.meta.url).resolve(`#dist/web/${name}`), 'utf8');
const allowed = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;

/** The web page and its data in one file, whose policy lets it run its own script and connect to nothing. */
export function render(report: Report, { store, filter = {} }: RenderOptions): string {
  const [script, style] = [asset('app.js'), asset('app.css')];
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const embedded: Embedded = {
    madeAt: new Date().toISOString(),
    report,
    ...(store?.keepsHistory && companionsOf(report, store, filter)),
  };
  // Only a "<" can end a script element, or start a comment within one.
  const data = JSON.stringify(embedded).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>kube-whatif report</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(asset('icon.svg'))}">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="data">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}

function companionsOf({ scenarios, namespaces, findings }: Report, store: Store, filter: Filter): Partial<Embedded> {
  const patchable = scenarios.filter(({ name }) =>
    findings.some((it) => it.scenario === name && it.plugin === POD_SECURITY),
  );
  const charted = namespaces.length <= MOST_CHARTED ? namespaces.map(({ name }) => name) : filter.namespaces;
  return {
    plan: scenarios.some(({ kind }) => kind === 'levels') ? buildPlan(store, filter) : undefined,
    fixes: patchable.map(({ name }) => buildFixes(store, { ...filter, scenarios: [name] })),
    history: buildHistory(store, filter, { questions: QUESTIONS }),
    quota: buildSizing(store, { cluster: filter.cluster, namespaces: charted }),
  };
}
