import type { Ingress } from 'kubernetes-types/networking/v1.js';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { defaultClassName } from './shared/default-class.ts';
import { on } from './shared/requests.ts';

const CLASSES = 'ingressclasses.networking.k8s.io';

/** Gives the default IngressClass to a new Ingress that names none, in its field or in the older annotation. */
export const defaultIngressClass: Plugin = {
  name: 'DefaultIngressClass',
  onByDefault: true,
  reads: [CLASSES],
  create: () => ({
    handles: on('ingresses.networking.k8s.io', 'CREATE'),
    mutate(request, { cluster }) {
      const ingress = ifKnown(() => request.object<Ingress>());
      const named = ingress?.spec?.ingressClassName ?? ingress?.metadata?.annotations?.['kubernetes.io/ingress.class'];
      if (!ingress || named !== undefined) return;
      const ingressClassName = defaultClassName(
        cluster.list(CLASSES, ''),
        'ingressclass.kubernetes.io/is-default-class',
      );
      if (ingressClassName) ingress.spec = { ...ingress.spec, ingressClassName };
    },
  }),
};
