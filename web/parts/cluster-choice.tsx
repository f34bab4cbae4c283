import { embedded } from '../data/file.ts';
import { useParams } from '../data/route.ts';
import { Choice } from '../ui/choice.tsx';

/** Shown only where there is something to choose. A file has the clusters that it was made with. */
export function ClusterChoice({ clusters = [] }: { clusters: readonly { name: string }[] | undefined }) {
  const { cluster, namespace } = useParams();
  if (embedded || namespace || (clusters.length < 2 && !cluster)) return null;
  const options = cluster ? [cluster] : clusters.map(({ name }) => name);
  return <Choice label="Cluster" param="cluster" options={options} none="All" />;
}
