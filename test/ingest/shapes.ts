import { gzipSync } from 'node:zlib';
import { PLATFORMS } from '../../bench/wrap.ts';
import { jsonLines } from './support.ts';

const text = (value) => JSON.stringify(value);
const pretty = (value) => JSON.stringify(value, null, 2);
const eachLine = (format) => (events) => events.map((event) => `${format(text(event), event)}\n`).join('');
const eachRecord = (wrap) => (events) => jsonLines(events.map((event) => wrap(text(event), event)));
const pieces = (line) => line.match(/.{1,300}/gsu);
const TIME = '2026-03-02T10:00:00.000Z';

export function sortKeys(value) {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  );
}

function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value === 'number') return { intValue: String(value) };
  if (value === null) return {};
  return { kvlistValue: { values: Object.entries(value).map(([key, item]) => ({ key, value: anyValue(item) })) } };
}

const otlp = (body) => (events) =>
  text({ resourceLogs: [{ scopeLogs: [{ logRecords: events.map((event) => ({ body: body(text(event)) })) }] }] });

/** The shapes that lose nothing, each as a function from events to the content of a file. */
export const SHAPES = {
  'JSON lines': jsonLines,
  'JSON lines with sorted keys': (events) => jsonLines(events.map(sortKeys)),
  'a byte-order mark and CRLF': (events) => `\ufeff${jsonLines(events).replaceAll('\n', '\r\n')}`,
  'UTF-16': (events) => Buffer.from(`\ufeff${jsonLines(events).replaceAll('\n', '\r\n')}`, 'utf16le'),
  'gzip members': (events) => Buffer.concat(events.map((event) => gzipSync(jsonLines([event])))),
  'gzip twice': (events) => gzipSync(gzipSync(jsonLines(events))),
  'indented objects': (events) => events.map(pretty).join('\n'),
  'one array': text,
  'an indented array': pretty,
  'an array with an item a line': (events) => `[\n${events.map(text).join(',\n')}\n]\n`,
  'an EventList': (events) =>
    text({ kind: 'EventList', metadata: {}, items: events.map(({ kind, apiVersion, ...item }) => item) }),
  'an indented EventList with sorted keys': (events) => pretty({ items: events, kind: 'EventList', metadata: {} }),
  'quoted lines': eachLine(text),
  'a node name first': eachLine((line) => `master-0 ${line}`),
  'kubectl logs --prefix': eachLine((line) => `[pod/kube-apiserver-0/kube-apiserver] ${TIME} ${line}`),
  CRI: eachLine((line) =>
    pieces(line)
      .map((piece, n, all) => `${TIME} stdout ${n < all.length - 1 ? 'P' : 'F'} ${piece}`)
      .join('\n'),
  ),
  Docker: (events) =>
    jsonLines(
      events.flatMap((event) => pieces(`${text(event)}\n`)).map((log) => ({ log, stream: 'stdout', time: TIME })),
    ),
  "Fluent Bit with Docker's keys": eachRecord((log) => ({ log, stream: 'stdout', time: TIME })),
  'keys added by a shipper': eachRecord((_, event) => ({ ...event, tag: 'audit', host: { name: 'master-0' } })),
  Filebeat: eachRecord((message) => ({ log: { offset: 0 }, event: { module: 'k8s' }, message })),
  'Splunk HEC': (events) => events.map((event) => text({ time: 1772445600.1, event })).join(''),
  'a Splunk export': eachRecord((_raw) => ({ preview: false, result: { _raw } })),
  'Pub/Sub': eachRecord((line) => ({ message: { data: btoa(String.fromCharCode(...Buffer.from(line))) } })),
  Loki: (events) => text({ data: { result: [{ stream: {}, values: events.map((event) => ['1', text(event)]) }] } }),
  OTLP: otlp((stringValue) => ({ stringValue })),
  'OTLP with parsed bodies': otlp((line) => anyValue(JSON.parse(line))),
  'a search response': (events) => pretty({ hits: { total: 1, hits: events.map((json) => ({ _source: { json } })) } }),
  'a CloudWatch subscription': (events) => PLATFORMS.EKS(events.map(text)),
  Lambda: eachRecord((line) => ({ awslogs: { data: gzipSync(PLATFORMS.EKS([line])).toString('base64') } })),
  'Logs Insights': (events) =>
    pretty({ results: events.map((event) => [{ field: '@message', value: text(event) }]), status: 'Complete' }),
  'a console CSV': (events) =>
    `@timestamp,@message\r\n${eachLine((line) => `${TIME},"${line.replaceAll('"', '""')}"\r`)(events)}`,
  'AKS storage': (events) => PLATFORMS.AKS(events.map(text)).replaceAll('/', '\\/'),
};
