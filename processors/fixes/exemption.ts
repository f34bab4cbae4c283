import type { World } from '../../admission/ruling.ts';
import type { Pod } from '../../kube/pod.ts';
import { isController } from '../findings/attribution.ts';
import { outlookOf } from '../findings/forecast.ts';
import { POD_SECURITY } from '../findings/objection.ts';
import type { Standing } from '../findings/status.ts';
import type { Exemption } from './types.ts';

/** The first of users, runtime class and namespace with which the chain admits the workload's next pods as they are. */
export function narrowestExemption(pod: Pod, world: World, standing: Standing): Exemption | undefined {
  const { runtimeClassName } = pod.spec;
  const candidates: Exemption[] = [
    { kind: 'usernames', values: machineCreators(standing) },
    { kind: 'runtimeClasses', values: runtimeClassName ? [runtimeClassName] : [] },
    { kind: 'namespaces', values: [standing.space.name] },
  ];
  return candidates.find((exemption) => {
    if (exemption.values.length === 0) return false;
    const { forecasts, doubt } = outlookOf(standing.alive?.pods ?? [], exempting(exemption, world, standing));
    return !doubt && forecasts.every(({ objection }) => objection.action !== 'deny');
  });
}

/**
 * Who creates the workload's pods, if that is only nodes or service accounts of its own. Exempting a person would
 * exempt them everywhere, and exempting one of Kubernetes' controllers, everyone who can create a workload.
 */
function machineCreators({ workload, space, replay }: Standing): string[] {
  const authors = [...replay.state.entries('pods', space.name)].flatMap(([, entry]) =>
    entry.workload === workload ? [entry.author] : [],
  );
  const users = authors.flatMap((author) =>
    author && /^system:(node|serviceaccount):/.test(author.user) && !isController(author) ? [author.user] : [],
  );
  return users.length === authors.length ? [...new Set(users)].sort() : [];
}

function exempting({ kind, values }: Exemption, world: World, { replay }: Standing): World {
  const configuration = { exemptions: { [kind]: values } };
  const settings = { minor: replay.minor, featureGates: {}, configuration, isProposed: true };
  const chain = world.chain.map((step) =>
    step.plugin.name === POD_SECURITY ? { ...step, proposed: step.plugin.create(settings) } : step,
  );
  return {
    ...world,
    chain,
    active: chain,
    isChanged: (step) => step.plugin.name === POD_SECURITY || world.isChanged(step),
  };
}
