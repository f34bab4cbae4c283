import type { Violation } from '../../admission/pod-security/check.ts';
import { evaluate } from '../../admission/pod-security/evaluate.ts';
import { minorOf, parseStandard } from '../../admission/pod-security/policy.ts';
import { AUDIT_VIOLATIONS, ENFORCE_POLICY, infer, parseResult } from '../../admission/pod-security/record.ts';
import type { Request } from '../../ingest/types.ts';
import type { PodSpec, PodTemplate } from '../../kube/pod.ts';

/** How a pod stands to the two standards. With `unknown` it may still have controls, which it is proved to fail. */
export interface Conformance {
  readonly fails: 'baseline' | 'restricted' | 'nothing' | 'unknown';
  /** The ids of the checks that it fails, Baseline's first, with spaces between them. */
  readonly controls: string;
}

const CONFORMING: Conformance = { fails: 'nothing', controls: '' };

export function conformanceOf(metadata: PodTemplate['metadata'], spec: PodSpec, minor: number): Conformance {
  const restricted = evaluate('restricted', minor, metadata, spec);
  return restricted.length === 0 ? CONFORMING : combined(evaluate('baseline', minor, metadata, spec), restricted);
}

/** What the server's annotations prove of a pod that it admitted and that the log does not show. */
export function recordedConformance(annotations: Request['annotations'], minor: number): Conformance {
  const enforced = parseStandard(annotations[ENFORCE_POLICY]);
  const passed = enforced && { level: enforced.level, minor: minorOf(enforced, minor), violations: [] };
  const results = [passed, parseResult(annotations[AUDIT_VIOLATIONS], minor)].filter((result) => result !== undefined);
  return combined(infer(results, 'baseline', minor), infer(results, 'restricted', minor));
}

function combined(
  baseline: readonly Violation[] | undefined,
  restricted: readonly Violation[] | undefined,
): Conformance {
  const controls = [...new Set([...(baseline ?? []), ...(restricted ?? [])].map(({ check }) => check))].join(' ');
  if (baseline?.length) return { fails: 'baseline', controls };
  if (restricted?.length === 0) return CONFORMING;
  return { fails: baseline && restricted ? 'restricted' : 'unknown', controls };
}
