import type { Settings } from './plugin.ts';

/** The gates that admission consults, each with the first minor version in which it is on by default. */
const ON_SINCE = {
  NodeDeclaredFeatures: 36,
  PodTopologyLabelsAdmission: 35,
  ServiceAccountNodeAudienceRestriction: 33,
  VolumeAttributesClass: 34,
} satisfies Record<string, number>;

export type FeatureGate = keyof typeof ON_SINCE;

export function isEnabled({ minor, featureGates }: Settings, gate: FeatureGate): boolean {
  return featureGates[gate] ?? minor >= ON_SINCE[gate];
}
