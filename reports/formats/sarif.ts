import manifest from '../../package.json' with { type: 'json' };
import { groupBy } from '../collections.ts';
import { oneLine } from '../text/printable.ts';
import { currentFindings } from '../triage.ts';
import type { Finding, Report } from '../types.ts';
import { descriptionOf } from '../wording.ts';
import { render as asJson } from './json.ts';

/** SARIF reads `[text](target)` in a message as a link. */
const message = (text: string) => ({ text: oneLine(text).replaceAll('](', '] (') });

const ruleOf = ({ scenario, plugin }: Finding): string => `${scenario}/${plugin}`;

/** SARIF 2.1.0: a result for each finding that is not over, and a notification for each blind spot. */
export function render(report: Report): string {
  const { blindSpots } = report.coverage;
  const findings = currentFindings(report);
  const rules = [...groupBy(findings, ruleOf)].map(([id, [first]]) => ({
    id,
    shortDescription: message(`${first?.plugin} objects under ${first?.scenario}`),
  }));
  const invocation = {
    executionSuccessful: blindSpots.every(({ kind }) => kind !== 'replay'),
    toolExecutionNotifications: blindSpots.map(({ kind, text }) => ({
      descriptor: { id: kind },
      level: 'warning',
      message: message(text),
    })),
  };
  const driver = { name: manifest.name, version: manifest.version, rules };
  return asJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], results: findings.map(resultOf) }],
  });
}

function resultOf(finding: Finding): object {
  const { cluster, namespace, workload, action, status, brokenToday, debug, author, injectedBy, pods } = finding;
  const path = [cluster, namespace, ...workload.split('/')].filter(Boolean).map(oneLine);
  // Code scanning services want a file, so the object's path stands for one.
  const uri = path.map((part) => encodeURIComponent(part).replace(/^\.+$/, '_')).join('/');
  return {
    ruleId: ruleOf(finding),
    level: action !== 'deny' || brokenToday ? 'note' : status === 'failing' ? 'error' : 'warning',
    message: message(descriptionOf(finding)),
    locations: [
      {
        physicalLocation: { artifactLocation: { uri } },
        logicalLocations: [{ fullyQualifiedName: path.join('/'), kind: 'resource' }],
      },
    ],
    partialFingerprints: { 'finding/v1': [ruleOf(finding), action, uri, ...(debug ? ['debug'] : [])].join(':') },
    properties: { status, brokenToday, pods, author, injectedBy },
  };
}
