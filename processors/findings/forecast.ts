import { admit } from '../../admission/admit.ts';
import type { Ruling, World } from '../../admission/ruling.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { Trial } from '../replay/trial.ts';
import { QUOTA_PLUGIN } from '../usage/ledgers.ts';
import type { LiveWorkload } from './next-requests.ts';
import { type Objection, objectionsOf, POD_SECURITY } from './objection.ts';

const NO_TEMPLATE = "no input shows a workload's template; pass --state, or log writes to workloads with bodies";

/** An objection to something that a workload would send next. */
export interface Forecast {
  readonly objection: Objection;
  readonly logged: LoggedRequest;
  readonly ruling: Ruling;
}

export interface Outlook {
  /** One for each plugin and action. */
  readonly forecasts: Forecast[];
  doubt: Ruling['doubt'];
}

/** What a workload's next pod would meet, and where a policy or webhook changes, the workload if applied again. */
export function foresee(workload: LiveWorkload, trial: Trial, world: World, namespace: string): Outlook {
  const manifest = world.active.some((step) => step.plugin.isExtension && world.isChanged(step)) && workload.manifest();
  const outlook = outlookOf(manifest ? [...workload.pods, manifest] : workload.pods, world);
  if (workload.pods.length === 0 && trial.cluster.setsLevel(namespace))
    outlook.doubt = { plugin: POD_SECURITY, reason: NO_TEMPLATE };
  return outlook;
}

/** All that the chain has against some requests that are not part of history. */
export function outlookOf(requests: readonly LoggedRequest[], world: World): Outlook {
  const outlook: Outlook = { forecasts: [], doubt: undefined };

  for (const logged of requests) {
    const ruling = admit(logged, world, true);
    // Whether one more pod fits a quota says nothing of a workload that is not about to make one.
    if (ruling.doubt && ruling.doubt.plugin !== QUOTA_PLUGIN) outlook.doubt ??= ruling.doubt;
    for (const objection of objectionsOf(ruling, logged)) {
      const { plugin, action, message } = objection;
      const isKnown = outlook.forecasts.some((it) => it.objection.plugin === plugin && it.objection.action === action);
      if (!isKnown && !(plugin === QUOTA_PLUGIN && message.includes('exceeded quota')))
        outlook.forecasts.push({ objection, logged, ruling });
    }
  }
  return outlook;
}
