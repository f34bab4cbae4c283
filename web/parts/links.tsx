import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Place } from '../../reports/history/types.ts';
import { href } from '../data/route.ts';
import { Text } from '../ui/text.tsx';

/** Set where an answer spans several clusters, so that a namespace's name alone does not tell which is meant. */
export const HasClusters = createContext(false);

export const namespaceHref = ({ cluster, namespace }: Place): string => href('namespace', { cluster, namespace });

export function NamespaceLink({ of }: { of: Place }) {
  const cluster = useContext(HasClusters) && (
    <span class="kind">
      <Text>{`${of.cluster}/`}</Text>
    </span>
  );
  if (!of.namespace) return <span class="muted">{cluster}cluster-wide</span>;
  return (
    <a class="name" href={namespaceHref(of)}>
      {cluster}
      <Text>{of.namespace}</Text>
    </a>
  );
}

export function WorkloadLink({ of }: { of: Place & { workload: string; scenario?: string } }) {
  const { cluster, namespace, workload, scenario } = of;
  const slash = workload.indexOf('/') + 1;
  return (
    <a class="workload" href={href('workload', { cluster, namespace, workload, ...(scenario && { scenario }) })}>
      <span class="kind">
        <Text>{workload.slice(0, slash)}</Text>
      </span>
      <Text>{workload.slice(slash)}</Text>
    </a>
  );
}

/** Plain text where there is no request to show. */
export function RequestLink({ of, children }: { of: Place & { id?: string }; children: ComponentChildren }) {
  const { cluster, namespace, id } = of;
  if (!id) return <>{children}</>;
  return <a href={href('request', { cluster, namespace, id, since: undefined, until: undefined })}>{children}</a>;
}
