import type { Json, JsonObject } from '../../kube/types.ts';
import { asList, asString, at, nested } from '../json.ts';
import { aksCluster } from './azure.ts';
import type { Wrapper } from './wrapper.ts';

/** The field of an event that each column holds as it is, and those that it may hold as JSON text. */
const PLAIN = Object.entries({
  Level: 'level',
  AuditId: 'auditID',
  Stage: 'stage',
  RequestUri: 'requestURI',
  Verb: 'verb',
  UserAgent: 'userAgent',
  RequestReceivedTime: 'requestReceivedTimestamp',
  StageReceivedTime: 'stageTimestamp',
});
const NESTED = Object.entries({
  User: 'user',
  SourceIps: 'sourceIPs',
  ObjectRef: 'objectRef',
  ResponseStatus: 'responseStatus',
  RequestObject: 'requestObject',
  ResponseObject: 'responseObject',
  Annotations: 'annotations',
});

export const AZURE_COLUMNS = [...PLAIN, ...NESTED].map(([column]) => column).concat('TimeGenerated', '_ResourceId');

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
  const event: JsonObject = {};
  for (const [column, field] of PLAIN) event[field] = row[column];
  for (const [column, field] of NESTED) event[field] = nested(row[column]);
  return event;
}
