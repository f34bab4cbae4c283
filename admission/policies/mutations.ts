import { isObject } from '../../kube/json.ts';
import { applyConfiguration, applyJsonPatch, PatchError } from '../../kube/patch/index.ts';
import type { Json, KubeObject } from '../../kube/types.ts';
import {
  Activation,
  CelError,
  type Inputs,
  OUT_OF_BUDGET,
  type Program,
  toJson,
  typeNameMismatch,
} from '../cel/index.ts';
import type { Field } from '../field.ts';
import { adopt, faultsAdded, Undecodable } from '../matching/adopt.ts';
import { describeError } from '../matching/expressions.ts';
import { type Finding, hasSchema, inspect, SCHEMA_MINOR } from '../matching/schema.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context } from '../plugin.ts';
import { type Compiled, compilePolicy } from './compile.ts';

export interface Mutation {
  readonly isJsonPatch: boolean;
  readonly program: Program;
}

export interface MutatingPolicy extends Compiled {
  readonly mutations: readonly Mutation[];
}

export function compileMutating(spec: Field): MutatingPolicy {
  return compilePolicy(spec, true, (compile) => ({
    mutations: spec
      .get('mutations')
      .items()
      .map((mutation) => {
        const isJsonPatch = mutation.get('patchType').oneOf('JSONPatch', 'ApplyConfiguration') === 'JSONPatch';
        const part = isJsonPatch ? 'jsonPatch' : 'applyConfiguration';
        const expression = mutation.only('patchType', part).get(part).only('expression').get('expression');
        return { isJsonPatch, program: compile(expression, { returns: [isJsonPatch ? 'list(JSONPatch)' : 'Object'] }) };
      }),
  }));
}

/** One mutation's surroundings. `minor` is the version of the server. */
export interface Site {
  readonly request: Attributes;
  readonly context: Context;
  readonly minor: number;
}

const UNCHECKED = 'The field names in mutations of custom resources and rarer kinds were not checked against a schema.';
const LISTS_UNKNOWN = new MissingEvidence(
  'An ApplyConfiguration sets a list of a kind whose merge keys are not known. Write that mutation as a JSONPatch.',
);

const holdsList = (value: unknown): boolean =>
  Array.isArray(value) || (isObject(value) && Object.values(value).some(holdsList));

/** A field that our schema lacks is a misspelling, unless the server is newer than the schema. */
function firstUnknown(findings: readonly Finding[], { minor }: Site): Finding | undefined {
  const unknown = findings.find(({ is }) => is === 'unknown');
  if (!unknown || minor <= SCHEMA_MINOR) return unknown;
  const path = unknown.path.replace(/\[\d+\]/g, '[*]');
  throw new MissingEvidence(`A policy sets ${path}, which is misspelt or newer than Kubernetes 1.${SCHEMA_MINOR}.`);
}

function applyOperations(patch: Json, site: Site): boolean | string {
  const object = site.request.object();
  let patched: KubeObject;
  try {
    patched = applyJsonPatch(object, patch);
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    // A `test` that fails is how a patch says that it does not apply.
    return error.message.endsWith(': test failed') ? false : `JSON Patch: ${error.message}`;
  }
  const faults = faultsAdded(object, patched);
  if (!firstUnknown(faults, site)) return adopt(site.request, patched, faults);
  const fields = faults.map(({ path }) => `unknown field "${path.slice(1)}"`);
  throw new Undecodable(`strict decoding error: ${fields.join(', ')}`);
}

function applyPartial(patch: Json, site: Site): boolean | string {
  const object = site.request.object();
  const findings = inspect(patch, object);
  const fault = findings.find(({ is }) => is === 'mistyped') ?? firstUnknown(findings, site);
  if (fault) {
    const problem = fault.is === 'mistyped' ? `expected ${fault.expected}` : 'field not declared in schema';
    return `error applying patch: failed to convert patch object to typed object: ${fault.keyedPath}: ${problem}`;
  }
  if (findings.length > 0) {
    const paths = findings.map(({ path }) => path).join(', ');
    return `error applying patch: invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: ${paths}`;
  }
  if (!hasSchema(object) && isObject(patch) && holdsList({ ...patch, metadata: null })) throw LISTS_UNKNOWN;
  return adopt(site.request, applyConfiguration(object, patch), []);
}

/**
 * Tells whether the mutation changed the request's object, or gives the server's words for why it failed.
 * @throws {Undecodable} for a fault that `failurePolicy` does not cover.
 */
export function applyMutation({ isJsonPatch, program }: Mutation, inputs: Inputs, site: Site): boolean | string {
  const activation = new Activation(inputs);
  const value = program.evaluate(activation);
  if (activation.remaining < 0) return OUT_OF_BUDGET;
  if (value instanceof CelError) return describeError(program, value);
  const mismatch = typeNameMismatch(value);
  if (mismatch) return `type mismatch: ${mismatch}`;
  const patch = toJson(value);
  if (patch instanceof CelError) return patch.message;
  if (!hasSchema(site.request.object())) site.context.assume(UNCHECKED);
  return (isJsonPatch ? applyOperations : applyPartial)(patch, site);
}
