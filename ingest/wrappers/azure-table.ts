import type { Json, JsonObject } from '../../kube/types.ts';
import { asList, asString, at, nested } from '../json.ts';
import { aksCluster } from './azure.ts';
import type { Wrapper } from './wrapper.ts';

/** AKS: the AKSAudit and AKSAuditAdmin tables, which have a column for each field, and query results of any table. */
export const azureTable: Wrapper = {
  lists: ['tables', 'rows'],
  open: (record) => (record.AuditId === undefined ? asList(record.tables)?.flatMap(rowsOf) : eventOf(record)),
  cluster: aksCluster,
};

function rowsOf(table: Json): JsonObject[] {
  const names = asList(at(table, 'columns'))?.map((column) => asString(at(column, 'name'))) ?? [];
  const rows = asList(at(table, 'rows')) ?? [];
  return rows.map((row) => Object.fromEntries(asList(row)?.map((cell, column) => [names[column], cell]) ?? []));
}

function eventOf(row: JsonObject): JsonObject {
  return {
    level: row.Level,
    auditID: row.AuditId,
    stage: row.Stage,
    requestURI: row.RequestUri,
    verb: row.Verb,
    user: nested(row.User),
    sourceIPs: nested(row.SourceIps),
    userAgent: row.UserAgent,
    objectRef: nested(row.ObjectRef),
    responseStatus: nested(row.ResponseStatus),
    requestObject: nested(row.RequestObject),
    responseObject: nested(row.ResponseObject),
    requestReceivedTimestamp: row.RequestReceivedTime,
    stageTimestamp: row.StageReceivedTime,
    annotations: nested(row.Annotations),
  };
}
