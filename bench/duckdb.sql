-- The benchmark's DuckDB peer. It only picks out privileged and host-namespace pods: no state, no other check.
SELECT objectRef.namespace, count(*) AS pods
FROM read_ndjson(
  getvariable('log'),
  columns = {
    verb: 'VARCHAR',
    objectRef: 'STRUCT(resource VARCHAR, subresource VARCHAR, namespace VARCHAR)',
    requestObject: 'STRUCT(spec STRUCT(hostNetwork BOOLEAN, hostPID BOOLEAN, hostIPC BOOLEAN,
      containers STRUCT(securityContext STRUCT(privileged BOOLEAN))[]))'
  },
  -- A JSON patch is a list, where the other bodies are objects.
  ignore_errors = true
)
WHERE verb = 'create' AND objectRef.resource = 'pods' AND objectRef.subresource IS NULL
  AND (requestObject.spec.hostNetwork OR requestObject.spec.hostPID OR requestObject.spec.hostIPC
    OR list_bool_or([c.securityContext.privileged FOR c IN requestObject.spec.containers]))
GROUP BY ALL
ORDER BY pods DESC;
