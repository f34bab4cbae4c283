import type { Verdict } from '../../admission/ruling.ts';
import type { Risk } from '../../reports/plan/types.ts';
import type { Finding, State } from '../../reports/types.ts';
import { Badge, type Tone } from '../ui/badge.tsx';

type Looks<Key extends string> = Record<Key, readonly [tone: Tone, label: string]>;

/** The gravest first. */
export const STATES: Looks<State> = {
  blocked: ['bad', 'Blocked'],
  unknown: ['doubt', 'Unknown'],
  'one-offs': ['warn', 'One-offs'],
  ready: ['good', 'Ready'],
  enforcing: ['info', 'Enforcing'],
  untouched: ['plain', 'Not covered'],
  deleted: ['plain', 'Deleted'],
};

const badgeOf =
  <Key extends string>(looks: Looks<Key>) =>
  ({ of }: { of: Key }) => <Badge tone={looks[of][0]}>{looks[of][1]}</Badge>;

export const StateBadge = badgeOf(STATES);

export const VerdictBadge = badgeOf<Verdict>({
  allow: ['good', 'Allowed'],
  deny: ['bad', 'Denied'],
  unknown: ['doubt', 'Unknown'],
});

export const RiskBadge = badgeOf<Risk>({
  safe: ['good', 'Nearly always safe'],
  risky: ['warn', 'May break the container'],
  manual: ['bad', 'Needs a person'],
});

const StatusBadge = badgeOf<Finding['status']>({
  failing: ['bad', 'Failing'],
  'one-off': ['warn', 'One-off'],
  fixed: ['good', 'Fixed since'],
  removed: ['plain', 'Removed'],
});

export function FindingBadge({ of: { status, action, brokenToday } }: { of: Finding }) {
  const isOpen = status === 'failing' || status === 'one-off';
  if (isOpen && action !== 'deny') return <Badge tone="warn">{action === 'warn' ? 'Warns' : 'Audits'}</Badge>;
  if (isOpen && brokenToday) return <Badge tone="doubt">Refused today</Badge>;
  return <StatusBadge of={status} />;
}
