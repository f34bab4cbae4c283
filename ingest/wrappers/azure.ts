import type { JsonObject } from '../../kube/types.ts';
import { asList, asString, at } from '../json.ts';
import type { Wrapper } from './wrapper.ts';

/** AKS: resource logs from an Event Hub or a storage account, and the AzureDiagnostics table. */
export const azure: Wrapper = {
  lists: ['records'],
  open: (record) => asList(record.records) ?? asString(at(record.properties, 'log') ?? record.log_s),
  cluster: aksCluster,
};

/** Azure writes one resource's id in upper case in some places, and in lower case in others. */
export function aksCluster(record: JsonObject): string | undefined {
  const id = asString(record.resourceId ?? record._ResourceId ?? record.ResourceId);
  return id?.slice(id.lastIndexOf('/') + 1).toLowerCase();
}
