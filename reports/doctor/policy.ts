import { BUILT_IN_RESOURCES } from '../../kube/resources.ts';
import { unique } from '../collections.ts';
import { type AuditPolicy, LEVELS, type Level, type Ruling } from './audit-policy.ts';
import { answersOf, isSensitive, NEEDED, REQUEST_SUFFICES, rulesFor } from './questions.ts';
import type { Diagnosis, ResourceEvidence } from './types.ts';

/** Stands for any resource of a group that the policy does not name. */
const CUSTOM = 'widgets.example.com';
/** Resources that a policy or a webhook may match, less those that are routine, or not stored. */
const OTHERS = [...BUILT_IN_RESOURCES.keys()].filter(
  (id) => !/^(bindings|endpoints|endpointslices|events|lease\w+|\w+reviews)(\.|$)/.test(id) && !isSensitive(id),
);

const rank = (level: Level) => LEVELS.indexOf(level);

/** Says what the logs that a policy will give can answer. */
export function diagnosePolicy(policy: AuditPolicy): Diagnosis {
  const builtIn = unique([...NEEDED, ...OTHERS]).map((name) => evidenceOf(policy, name));
  const custom = { ...evidenceOf(policy, CUSTOM), resource: 'custom resources' };
  const leaks = ['secrets', 'serviceaccounts/token', 'tokenreviews.authentication.k8s.io'].filter((name) =>
    ['create', 'get'].some((verb) => policy.rulings(name, verb).some(({ level }) => rank(level) > rank('Metadata'))),
  );
  const advice = [
    custom.needsRule && 'To try a policy or a webhook on a custom resource, log its group at RequestResponse too.',
    leaks.length > 0 && `This policy puts secret values in the log: ${leaks.join(', ')}. Log them at Metadata.`,
  ].filter((line) => line !== false);
  const resources = [...builtIn, custom];
  const rules = rulesFor(builtIn.filter(({ needsRule }) => needsRule).map(({ resource }) => resource));
  return { answers: answersOf(resources), resources, advice, rules };
}

/** The verbs by which a resource is written, each with the level that it needs. */
function needsOf(name: string): [verb: string, level: Level][] {
  const level = REQUEST_SUFFICES.has(name) ? 'Request' : 'RequestResponse';
  const verbs = /\/(binding|eviction)$/.test(name) ? ['create'] : ['update', 'patch'];
  if (name.includes('/')) return verbs.map((verb) => [verb, level]);
  return [
    ['create', level],
    ['update', level],
    ['patch', level],
    ['delete', 'Metadata'],
    ['deletecollection', 'Metadata'],
  ];
}

function evidenceOf(policy: AuditPolicy, resource: string): ResourceEvidence {
  const needs = needsOf(resource).map(([verb, level]) => ({ level, rulings: policy.rulings(resource, verb) }));
  const short = needs.flatMap(({ level, rulings }) =>
    rulings.flatMap((ruling, n) => (rank(ruling.level) < rank(level) ? noteOf(ruling, n < rulings.length - 1) : [])),
  );
  if (short.length === 0) return { resource, objects: 'all', needsRule: false };
  const hasAny = needs.some(
    ({ level, rulings }) => level !== 'Metadata' && rulings.some((ruling) => rank(ruling.level) >= rank('Request')),
  );
  return { resource, objects: hasAny ? 'some' : 'none', note: unique(short).join('; '), needsRule: true };
}

function noteOf({ level, rule }: Ruling, isPartial: boolean): string {
  if (rule === undefined) return 'no rule matches';
  return `${level === 'None' ? 'not logged' : level}${isPartial ? ' for some requests,' : ''} by rule ${rule}`;
}
