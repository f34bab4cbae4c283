import { formatTime, parseTime, SECOND } from '../../kube/time.ts';
import { exampleLines } from './serve.ts';

/** A seeded source of whole numbers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export function shuffled(items, random) {
  const keys = items.map(() => random(2 ** 30));
  return [...items.keys()].sort((a, b) => keys[a] - keys[b]).map((n) => items[n]);
}

/** The example, played again and again, among the lease renewals and reads that make up most of a real log. */
export function longLog(events, plays) {
  const example = exampleLines().map((line) =>
    JSON.parse(line, (key, value) => (key === 'managedFields' ? undefined : value)),
  );
  const later = (time, play) => formatTime(parseTime(time) + play * 120 * SECOND);
  const lines = Array.from({ length: plays }, (_, play) =>
    example.map((event) =>
      JSON.stringify({
        ...event,
        auditID: `${play}-${event.auditID}`,
        requestReceivedTimestamp: later(event.requestReceivedTimestamp, play),
        stageTimestamp: later(event.stageTimestamp, play),
      }),
    ),
  ).flat();
  for (let n = lines.length; n < events; n++) {
    const time = formatTime(parseTime(example[0].stageTimestamp) + Math.round((n / events) * plays * 120 * SECOND));
    const objectRef = {
      resource: 'leases',
      namespace: 'kube-system',
      name: 'lock',
      apiGroup: 'coordination.k8s.io',
      apiVersion: 'v1',
    };
    lines.push(
      JSON.stringify({
        ...{
          kind: 'Event',
          apiVersion: 'audit.k8s.io/v1',
          level: 'Metadata',
          auditID: `noise-${n}`,
          stage: 'ResponseComplete',
        },
        requestURI: '/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/lock',
        ...{
          verb: n % 3 ? 'get' : 'update',
          user: { username: 'elector' },
          objectRef,
          responseStatus: { metadata: {}, code: 200 },
        },
        ...{ requestReceivedTimestamp: time, stageTimestamp: time },
      }),
    );
  }
  return lines;
}
