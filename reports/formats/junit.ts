import { groupBy, placeKey } from '../collections.ts';
import { gateFilter, isMissingEvidence } from '../gate.ts';
import { oneLine } from '../text/printable.ts';
import { listed } from '../text/words.ts';
import type { Finding, Report, ScenarioReport } from '../types.ts';
import { descriptionOf, placeName, stateTitle } from '../wording.ts';

interface Case {
  readonly name: string;
  /** Absent for one that passes. */
  readonly outcome?: {
    readonly tag: 'failure' | 'error' | 'skipped';
    readonly message: string;
    readonly lines?: string[];
  };
}

const xml = (text: string): string => oneLine(text).replace(/[<>&"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** A suite for each scenario with a case for each namespace, and one of the blind spots. */
export function render(report: Report): string {
  const spots = report.coverage.blindSpots.map(
    (spot): Case => ({
      name: spot.kind,
      outcome: { tag: isMissingEvidence(spot) ? 'error' : 'skipped', message: spot.text },
    }),
  );
  const failing = groupBy(report.findings.filter(gateFilter(report)), ({ scenario }) => scenario);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites name="kube-whatif">',
    ...(spots.length > 0 ? suite('blind spots', spots) : []),
    ...report.scenarios.flatMap((it) => suite(it.name, casesOf(report, it, failing.get(it.name) ?? []))),
    '</testsuites>\n',
  ].join('\n');
}

function casesOf(report: Report, scenario: ScenarioReport, failing: readonly Finding[]): Case[] {
  const byPlace = groupBy(failing, ({ cluster, namespace }) => placeKey(cluster, namespace));
  const clusterWide = report.coverage.clusters
    .filter(({ name }) => byPlace.has(placeKey(name, '')))
    .map(({ name }) => ({ cluster: name, name: '', scenarios: undefined }));
  return [...clusterWide, ...report.namespaces].map(({ cluster, name, scenarios }): Case => {
    const findings = byPlace.get(placeKey(cluster, name));
    const state = scenarios?.[scenario.name]?.state;
    const it = { name: placeName(report, cluster, name) };
    if (findings) {
      const message = `would refuse ${listed(
        findings.map(({ workload }) => workload),
        3,
      )}`;
      return { ...it, outcome: { tag: 'failure', message, lines: findings.map(descriptionOf) } };
    }
    if (state === 'unknown') return { ...it, outcome: { tag: 'error', message: 'evidence is missing' } };
    const isSkipped = state === 'deleted' || state === 'untouched';
    return isSkipped ? { ...it, outcome: { tag: 'skipped', message: stateTitle(state, scenario) } } : it;
  });
}

function suite(name: string, cases: readonly Case[]): string[] {
  const count = (tag: string) => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  const counts = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
  const elements = cases.map(({ name: own, outcome }) => {
    const start = `    <testcase classname="${xml(name)}" name="${xml(own)}"`;
    if (!outcome) return `${start}/>`;
    const { tag, message, lines = [] } = outcome;
    return `${start}>\n      <${tag} message="${xml(message)}">${lines.map(xml).join('\n')}</${tag}>\n    </testcase>`;
  });
  return [`  <testsuite name="${xml(name)}" ${counts}>`, ...elements, '  </testsuite>'];
}
