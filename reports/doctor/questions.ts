import { PLUGINS } from '../../admission/plugins/index.ts';
import { holdsOf } from '../../ingest/targets.ts';
import { compareNames } from '../../kube/names.ts';
import { POD_HOLDERS } from '../../processors/findings/workloads.ts';
import { groupBy, unique } from '../collections.ts';
import type { Answer, AuditRule, ResourceEvidence } from './types.ts';

interface Question {
  readonly text: string;
  /** Without the objects of the first, there is no answer at all. */
  readonly needs: readonly string[];
  /** It also needs whatever else is written. */
  readonly needsAll?: boolean;
}

const WORKLOADS = [...POD_HOLDERS.values()];
const READ_BY_PLUGINS = PLUGINS.flatMap(({ reads }) => reads);
const CONFIGURATION = READ_BY_PLUGINS.filter((resource) => resource.endsWith('.admissionregistration.k8s.io'));
const READ_BY_DEFAULT = PLUGINS.filter(({ onByDefault }) => onByDefault).flatMap(({ reads }) => reads);

const QUESTIONS: readonly Question[] = [
  { text: 'What would Pod Security refuse?', needs: ['pods', 'pods/ephemeralcontainers', 'namespaces'] },
  { text: 'Whose workload is it, and is it fixed?', needs: ['pods', ...WORKLOADS] },
  {
    text: 'What would a quota or a limit range refuse?',
    needs: [
      ...['pods', 'pods/binding', 'pods/eviction', 'pods/resize', 'pods/status'],
      ...['limitranges', 'persistentvolumeclaims', 'resourcequotas', 'services'],
    ],
  },
  {
    text: 'What would a change of class or plugin do?',
    needs: ['pods', 'persistentvolumeclaims', ...READ_BY_DEFAULT.filter((it) => !CONFIGURATION.includes(it))],
  },
  { text: 'What would a policy or a webhook refuse?', needs: ['pods', 'namespaces', ...CONFIGURATION], needsAll: true },
];

export const NEEDED = unique(QUESTIONS.flatMap(({ needs }) => needs));

/** For these, what the client sent says all that replay needs. */
export const REQUEST_SUFFICES = new Set(['pods/binding', 'pods/eviction', 'pods/status']);

export function partsOf(name: string) {
  const [id = '', subresource = ''] = name.split('/');
  const [resource = '', ...group] = id.split('.');
  return { group: group.join('.'), resource, subresource };
}

/** Nobody should be told to log these bodies. A ConfigMap too often holds a password. */
export const isSensitive = (name: string): boolean => name === 'configmaps' || holdsOf(partsOf(name)) !== undefined;

export function answersOf(resources: readonly ResourceEvidence[]): Answer[] {
  const short = resources.filter(({ objects }) => objects !== 'all');
  return QUESTIONS.map(({ text, needs, needsAll }) => {
    const lacking = short.filter(({ resource }) => needs.includes(resource) || (needsAll && !isSensitive(resource)));
    const isBlind = lacking.some(({ resource, objects }) => resource === needs[0] && objects === 'none');
    const answer = isBlind ? 'no' : lacking.length > 0 ? 'partly' : 'yes';
    return { question: text, answer, lacking: lacking.map(({ resource }) => resource) };
  });
}

export function rulesFor(names: readonly string[]): AuditRule[] {
  const parts = unique(names.filter((name) => !isSensitive(name))).map(partsOf);
  const resources = [...groupBy(parts, ({ group }) => group)]
    .sort(([a], [b]) => compareNames(a, b))
    .map(([group, members]) => ({
      group,
      resources: members.map((it) => (it.subresource ? `${it.resource}/${it.subresource}` : it.resource)).sort(),
    }));
  const verbs = ['create', 'update', 'patch', 'delete', 'deletecollection'];
  return resources.length > 0 ? [{ level: 'RequestResponse', verbs, resources }] : [];
}
