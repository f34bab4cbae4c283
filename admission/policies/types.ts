import type { LabelSelector } from 'kubernetes-types/meta/v1.js';
import type { KubeObject } from '../../kube/types.ts';
import type { Criteria } from '../matching/matcher.ts';

export interface ParamKind {
  apiVersion: string;
  kind: string;
}

export interface ParamRef {
  name?: string;
  namespace?: string;
  selector?: LabelSelector;
  parameterNotFoundAction?: string;
}

/** A validating or mutating policy, less its expressions, which are read when it is compiled. */
export interface Policy extends KubeObject {
  spec?: { matchConstraints?: Criteria; paramKind?: ParamKind; failurePolicy?: string; reinvocationPolicy?: string };
}

export interface Binding extends KubeObject {
  spec?: { policyName?: string; matchResources?: Criteria; paramRef?: ParamRef; validationActions?: string[] };
}
