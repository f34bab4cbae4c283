import { ifKnown } from '../../admission/missing-evidence.ts';
import type { JsonObject } from '../../kube/types.ts';
import type { Traced, TracedStep } from '../../processors/explain/trace.ts';
import type { Read } from '../../processors/explain/watched-cluster.ts';
import { objectionsOf, POD_SECURITY } from '../../processors/findings/objection.ts';
import { maskFor } from '../../processors/replay/masking.ts';
import type { VerdictLine } from '../../processors/replay/verdict-row.ts';
import type { ClusterState } from '../../processors/state/cluster-state.ts';
import { causeOf } from './fields.ts';
import { changesBetween, masked } from './masked.ts';
import type { ChainStep, Lookup, Passage } from './types.ts';

const MOST_LOOKUPS = 50;

/** @param stored The verdict that replay gave. It stands, since that run may have called webhooks. */
export function passageOf(traced: Traced, state: ClusterState, stored: VerdictLine | undefined): Passage {
  const { trial, part, ruling, steps } = traced;
  const mask = ruling ? maskFor(ruling, part) : (text: string) => text;
  const refusal = ruling?.refusals[0];
  const said = refusal?.message ?? ruling?.doubt?.reason;
  const own = {
    verdict: ruling?.verdict ?? 'allow',
    plugin: (refusal ?? ruling?.doubt)?.plugin,
    code: refusal?.code,
    message: said && mask(said),
    warnings: ruling?.notices.flatMap(({ action, message }) => (action === 'warn' ? [mask(message)] : [])) ?? [],
  };
  const { verdict, plugin, code, message, warnings } = stored ? { message: stored.reason, ...stored } : own;
  const object = ruling && ifKnown(ruling.object);
  const differs = `The steps, replayed without calling any webhook, end in "${own.verdict}". The verdict is the stored one.`;
  return {
    ...{ scenario: trial.scenario.name, verdict, plugin, code, message: message ?? stored?.reason, warnings },
    steps: steps.map((step) => stepOf(step, traced, state, mask)),
    causes: (ruling ? objectionsOf(ruling, part) : []).flatMap((objection) =>
      objection.causes.map((reason) => causeOf(reason, object, objection.plugin === POD_SECURITY)),
    ),
    assumptions: [...traced.assumptions, ...(verdict === own.verdict ? [] : [differs])],
  };
}

function stepOf(step: TracedStep, traced: Traced, state: ClusterState, mask: (text: string) => string): ChainStep {
  const { plugin, phase, basis, outcome, message, reads, before, after } = step;
  const distinct = new Map(reads.map((read) => [`${read.resource} ${read.namespace} ${read.name}`, read]));
  return {
    ...{ plugin, phase, basis, outcome, message: message && mask(message) },
    lookups: [...distinct.values()].slice(0, MOST_LOOKUPS).map((read) => lookupOf(read, traced, state)),
    changes: before && after ? changesBetween(before, after) : [],
  };
}

function lookupOf({ resource, namespace, name, object }: Read, { trial }: Traced, state: ClusterState): Lookup {
  if (!object) return { resource, namespace, name, source: object === null ? 'absent' : 'unknown' };
  const isDumped = state.entry(resource, namespace, name ?? '')?.dumpedAt !== undefined;
  const { apiVersion: _version, kind: _kind, metadata: _metadata, status: _status, ...rest } = object as JsonObject;
  // A webhook's client settings are long, and no part of its decision.
  const content = Array.isArray(rest.webhooks)
    ? { webhooks: rest.webhooks.map((webhook) => ({ ...(webhook as JsonObject), clientConfig: undefined })) }
    : rest;
  return {
    ...{ resource, namespace, name },
    source: trial.cluster.isProposed(object) ? 'scenario' : isDumped ? 'dump' : 'log',
    content: masked(resource === 'namespaces' ? { labels: object.metadata?.labels } : content),
  };
}
