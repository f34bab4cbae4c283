import type { Target } from '../../kube/types.ts';

/** Nothing may intercept the objects that configure admission, or a bad one could never be removed. */
export const isAdmissionConfiguration = ({ group }: Target) => group === 'admissionregistration.k8s.io';

/** Policies also leave alone the reviews that the server needs to authenticate and authorize. */
export function isExemptFromPolicies(target: Target): boolean {
  const { group } = target;
  return isAdmissionConfiguration(target) || group === 'authentication.k8s.io' || group === 'authorization.k8s.io';
}
