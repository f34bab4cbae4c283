import type { JsonObject } from '../kube/types.ts';

interface AuditEvent {
  auditID: string;
  stage: string;
  verb: string;
  requestURI: string;
  user: { username?: string };
  impersonatedUser?: { username?: string };
  userAgent?: string;
  objectRef?: Record<string, string | undefined>;
  responseStatus?: { code: number; message?: string };
  requestObject?: JsonObject;
  responseObject?: JsonObject;
  stageTimestamp: string;
  annotations?: JsonObject;
}

const CLUSTER = 'bench';
const GRPC_CODES: Record<number, number> = { 400: 3, 401: 16, 403: 7, 404: 5, 409: 10, 422: 3, 429: 8 };

const timeOf = (line: string) => /"stageTimestamp":"([^"]+)"/.exec(line)?.[1] ?? '';
const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Turns some lines of the API server's log into what each platform delivers. */
export const PLATFORMS = {
  /** A CloudWatch subscription through Firehose: messages in a row, with no newline between. */
  EKS: (lines: string[]) =>
    JSON.stringify({
      messageType: 'DATA_MESSAGE',
      logGroup: `/aws/eks/${CLUSTER}/cluster`,
      logStream: 'kube-apiserver-audit-0',
      logEvents: lines.map((message) => ({ id: '0'.repeat(56), timestamp: Date.parse(timeOf(message)), message })),
    }),
  /** A Cloud Logging sink to Cloud Storage. */
  GKE: (lines: string[]) => jsonLines(lines.map((line) => logEntry(JSON.parse(line)))),
  /** A diagnostic setting that archives to a storage account. */
  AKS: (lines: string[]) =>
    jsonLines(
      lines.map((log) => ({
        category: 'kube-audit',
        operationName: 'Microsoft.ContainerService/managedClusters/diagnosticLogs/Read',
        properties: { log, stream: 'stdout', pod: 'kube-apiserver-0' },
        resourceId: `/SUBSCRIPTIONS/0/RESOURCEGROUPS/0/PROVIDERS/MICROSOFT.CONTAINERSERVICE/MANAGEDCLUSTERS/${CLUSTER}`,
        time: timeOf(log),
      })),
    ),
};

function logEntry(event: AuditEvent) {
  const { apiGroup = 'core', apiVersion, namespace, resource, name, subresource } = event.objectRef ?? {};
  const scope = resource !== 'namespaces' && namespace && `namespaces/${namespace}`;
  const resourceName = [apiGroup, apiVersion, scope, resource, name, subresource].filter(Boolean).join('/');
  const methodName = ['io.k8s', apiGroup, apiVersion, resource, subresource, event.verb].filter(Boolean).join('.');
  const { code = 200, message } = event.responseStatus ?? {};
  // A body is a protobuf Struct, which cannot be a list.
  const struct = (body?: JsonObject) =>
    body && !Array.isArray(body)
      ? { '@type': body.kind ? `${apiGroup}.k8s.io/${apiVersion}.${body.kind}` : 'k8s.io/Patch', ...body }
      : undefined;
  return {
    protoPayload: {
      '@type': 'type.googleapis.com/google.cloud.audit.AuditLog',
      authenticationInfo: { principalEmail: (event.impersonatedUser ?? event.user).username },
      authorizationInfo: [{ granted: true, permission: methodName, resource: resourceName }],
      methodName,
      request: struct(event.requestObject),
      requestMetadata: { callerIp: '192.0.2.1', callerSuppliedUserAgent: event.userAgent },
      resourceName,
      response: struct(event.responseObject),
      serviceName: 'k8s.io',
      status: code < 400 ? { code: 0 } : { code: GRPC_CODES[code] ?? 13, message },
    },
    insertId: event.auditID,
    resource: { type: 'k8s_cluster', labels: { cluster_name: CLUSTER, location: 'europe-west1', project_id: CLUSTER } },
    timestamp: event.stageTimestamp,
    labels: { ...event.annotations, 'command.gke.io/dryRun': /[?&]dryRun=(\w+)/.exec(event.requestURI)?.[1] },
    logName: `projects/${CLUSTER}/logs/cloudaudit.googleapis.com%2Factivity`,
    operation: { id: event.auditID, producer: 'k8s.io', first: true, last: event.stage === 'ResponseComplete' },
    receiveTimestamp: event.stageTimestamp,
  };
}
