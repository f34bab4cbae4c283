import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { readChunk } from '../../../ingest/read-chunk.ts';
import { messageChunk } from '../../../ingest/sources.ts';
import { formatTime, MINUTE, parseTime } from '../../../kube/time.ts';
import { serveCalls } from '../../../processors/calls.ts';
import { Pool } from '../../../processors/pool.ts';
import { Replayer } from '../../../processors/replay/replayer.ts';
import { loadScenario, parseScenario } from '../../../processors/scenario/load.ts';
import { mergeBlocks } from '../../../processors/service/compaction.ts';
import { expire, TOO_OLD, withoutExpired } from '../../../processors/service/expiry.ts';
import { readDump } from '../../../processors/state/dump.ts';
import { verdictLines } from '../../../reports/verdicts.ts';
import { Store } from '../../../store/store.ts';
import { event } from '../../ingest/support.ts';
import { exampleLines, scratchFolder } from '../../support/serve.ts';

const timeOf = (line) => parseTime(JSON.parse(line).stageTimestamp);
const lines = exampleLines().sort((a, b) => timeOf(a) - timeOf(b));
const scenarios = ['restricted', 'as-is', 'examples/scenarios/quota.yaml', 'examples/scenarios/policy.yaml'].map(
  loadScenario,
);
const pool = new Pool(2);
afterAll(() => pool.close());

const batchOf = (some) =>
  readChunk(messageChunk(some.map((line) => ({ value: Buffer.from(line), place: 'test' }))), {
    cluster: 'default',
    keep: 'history',
  });

function open(state, given = scenarios) {
  const store = new Store({ mode: 'write', path: join(scratchFolder(), 'history.db') });
  onTestFinished(() => store.close());
  store.db.sqlite.pragma('synchronous = OFF');
  store.inputs.addDump('default', readDump(state));
  for (const scenario of given) store.putScenario(scenario);
  return store;
}

async function replay(store, work = (replayer) => replayer.catchUp()) {
  const replayer = new Replayer(pool, store, store.inputs.scenarios(), { isLive: true });
  await work(replayer).finally(() => replayer.close());
  return store;
}

function atOnce(state, given) {
  const store = open(state, given);
  store.history.append(batchOf(lines));
  return replay(store);
}

/** Everything that replay derives. */
function derived(store) {
  const rows = (table) =>
    store.db
      .sql(`SELECT * FROM ${table}`)
      .all()
      .map((row) => JSON.stringify(row))
      .sort();
  return {
    verdicts: [...verdictLines(store, {})],
    findings: rows('findings'),
    summaries: rows('summaries'),
    facts: rows('facts'),
  };
}

describe.each([
  ['without a dump', []],
  ['with a dump', ['examples/state.yaml']],
])('%s', (_, state) => {
  it('the order of arrival, limits and restarts change nothing', async () => {
    const expected = derived(await atOnce(state));
    const delays = fc.array(fc.tuple(fc.nat(lines.length - 1), fc.nat(lines.length >> 1)), {
      minLength: 20,
      maxLength: 60,
    });
    const step = fc.record({
      size: fc.integer({ min: 20, max: 120 }),
      next: fc.constantFrom('catch up', 'catch up', 'judge', 'hold back', 'restart'),
    });
    const property = fc.asyncProperty(delays, fc.infiniteStream(step), async (late, steps) => {
      const delayOf = new Map(late);
      const arrivals = [...lines.keys()]
        .sort((a, b) => a + (delayOf.get(a) ?? 0) - b - (delayOf.get(b) ?? 0))
        .map((n) => lines[n]);
      const store = open(state);
      while (arrivals.length > 0) {
        await replay(store, async (replayer) => {
          while (arrivals.length > 0) {
            const { size, next } = steps.next().value;
            const some = arrivals.splice(0, size);
            store.history.append(batchOf(some));
            await replayer.judge(
              next === 'hold back' && arrivals.length > 0 ? timeOf(some[0]) : Number.POSITIVE_INFINITY,
            );
            if (next === 'catch up' || arrivals.length === 0) await replayer.conclude();
            if (next === 'restart') return;
          }
        });
      }
      expect(derived(store)).toEqual(expected);
    });
    await fc.assert(property, { seed: 5, numRuns: 3, endOnFailure: true });
  });

  it('expiry leaves the later verdicts as they were, also when they are judged again or under a new scenario', async () => {
    const expected = derived(await atOnce(state));
    const store = await atOnce(state, scenarios.slice(1));
    const calls = serveCalls(new Map());
    for (const share of [0.3, 0.5, 0.7, 0.9]) {
      const time = timeOf(lines[Math.floor(lines.length * share)]);
      expect(await expire({ pool, store, cluster: 'default', scenarios: store.inputs.scenarios(), calls }, time)).toBe(
        true,
      );
      for (const { name } of scenarios) store.results.forget(name);
      store.putScenario(scenarios[0]);
      await replay(store);
      expect(derived(store).verdicts).toEqual(expected.verdicts.filter((verdict) => verdict.time >= formatTime(time)));
      const ofQuota = (row) => row.startsWith(`{"scenario":"${scenarios[2].name}"`);
      expect(derived(store).findings.filter(ofQuota)).toEqual(expected.findings.filter(ofQuota));
    }
    calls.close();
  });
});

it('a scenario that is replaced after an expiry inherits nothing from the one of its name', async () => {
  const store = await atOnce([], [{ ...loadScenario('restricted'), name: 'trial' }]);
  const calls = serveCalls(new Map());
  await expire(
    { pool, store, cluster: 'default', scenarios: store.inputs.scenarios(), calls },
    timeOf(lines.at(-1)) + 1,
  );
  calls.close();
  expect(store.history.spans('default', 0)).toEqual([]);
  expect(derived(await replay(store)).findings).not.toEqual([]);
  store.putScenario({
    ...loadScenario('examples/scenarios/default-seccomp.yaml'),
    podSecurity: undefined,
    name: 'trial',
  });
  expect(derived(await replay(store)).findings.filter((row) => row.includes('"plugin":"PodSecurity"'))).toEqual([]);

  const late = withoutExpired(batchOf(lines), store);
  expect(late).toMatchObject({ blocks: [], unreadable: [{ reason: TOO_OLD }] });
});

it('merging blocks changes no verdict, and is not taken for new history', async () => {
  const expected = derived(await atOnce([]));
  const store = open([]);
  for (let n = 0; n < lines.length; n += 10) store.history.append(batchOf(lines.slice(n, n + 10)));
  await replay(store);
  const ids = store.history.smallBlocks('default', 0, 1e6, 1000).map(({ id }) => id);
  const blocks = ids.map((id) => ({ index: store.history.index(id), payload: store.history.payload(id) }));
  store.history.replace(ids, mergeBlocks('default', blocks));
  expect(store.history.spans('default', 0).map(({ id }) => id)).toEqual([ids[0]]);
  expect(derived(store)).toEqual(expected);
  for (const { name } of scenarios) store.results.forget(name);
  expect(derived(await replay(store))).toEqual(expected);
});

it('a request dated far in the future does not make every later one replay the whole history', async () => {
  const store = open([]);
  const future = lines
    .find((line) => line.includes('"verb":"create"'))
    .replace(/"stageTimestamp":"20/, '"stageTimestamp":"21');
  store.history.append(batchOf([future]));
  const payload = vi.spyOn(store.history, 'payload');
  await replay(store, async (replayer) => {
    for (let n = 0; n < lines.length; n += 40) {
      store.history.append(batchOf(lines.slice(n, n + 40)));
      payload.mockClear();
      await replayer.catchUp();
    }
  });
  expect(payload.mock.calls.flat()).not.toContain(2);
});

it('idle namespaces wake for a late event, and for a change elsewhere that bears on their next pods', async () => {
  const start = timeOf(lines[0]);
  const slowly = lines.map((line) =>
    line.replace(/(?<="(?:stage|requestReceived)Timestamp":")[^"]+/g, (time) =>
      formatTime(start + (parseTime(time) - start) * 400),
    ),
  );
  const later = formatTime(timeOf(slowly.at(-1)) + 60 * MINUTE);
  const responseObject = { kind: 'PriorityClass', apiVersion: 'scheduling.k8s.io/v1', metadata: { name: 'usual' } };
  const newDefault = JSON.stringify(
    event(1, {
      objectRef: { resource: 'priorityclasses', name: 'usual', apiGroup: 'scheduling.k8s.io', apiVersion: 'v1' },
      responseObject: { ...responseObject, value: 5, globalDefault: true },
      ...{ requestObject: undefined, requestReceivedTimestamp: later, stageTimestamp: later },
    }),
  );
  const quota = { hard: { 'limits.cpu': '100' } };
  const scopeSelector = { matchExpressions: [{ scopeName: 'PriorityClass', operator: 'In', values: ['usual'] }] };
  const manifest = { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name: 'usual' } };
  const given = [parseScenario(JSON.stringify({ ...manifest, spec: { ...quota, scopeSelector } }), 'scoped')];

  const [whole, live] = [open([], given), open([], given)];
  whole.history.append(batchOf([...slowly, newDefault]));
  const late = slowly.splice(-60, 5);
  let before: unknown;
  await replay(live, async (replayer) => {
    for (const some of [...Array.from({ length: 20 }, () => slowly.splice(0, 50)), late, [newDefault]]) {
      before = derived(live).findings;
      live.history.append(batchOf(some));
      await replayer.catchUp();
    }
  });
  expect(slowly).toEqual([]);
  expect(derived(live).findings).not.toEqual(before);
  expect(derived(live)).toEqual(derived(await replay(whole)));
});
