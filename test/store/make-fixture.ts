// Run at each release: `npm run build && npx tsx test/store/make-fixture.ts`. Earlier fixtures are never made again.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { readChunk } from '../../ingest/read-chunk.ts';
import { messageChunk } from '../../ingest/sources.ts';
import manifest from '../../package.json' with { type: 'json' };
import { serveCalls } from '../../processors/calls.ts';
import { Pool } from '../../processors/pool.ts';
import { Replayer } from '../../processors/replay/replayer.ts';
import { loadScenario } from '../../processors/scenario/load.ts';
import { expire } from '../../processors/service/expiry.ts';
import { readDump } from '../../processors/state/dump.ts';
import { backUp } from '../../store/backup.ts';
import { Store } from '../../store/store.ts';
import { contentsOf } from './contents.ts';

const folder = mkdtempSync(join(tmpdir(), 'fixture-'));
const [path, copy] = [join(folder, 'history.db'), join(folder, 'copy.db')];
const [store, pool, calls] = [new Store({ mode: 'write', path }), new Pool(1), serveCalls(new Map())];
const scenarios = ['restricted', 'examples/scenarios/quota.yaml'].map(loadScenario);
const lines = gunzipSync(readFileSync('examples/audit.jsonl.gz')).toString().split('\n');
const texts = [...lines.filter((line) => line.includes('/namespaces/shop')), 'garbage'];
const messages = texts.map((text, offset) => ({ value: Buffer.from(text), place: `audit/0@${offset}` }));
const batch = readChunk(messageChunk(messages), { cluster: 'default', keep: 'history' });

store.history.append(batch);
store.feeds.addDeadLetters(batch.unreadable, batch.tallies[0].to);
store.feeds.saveOffset({ topic: 'audit', partition: 0, next: messages.length });
store.inputs.addDump(
  'default',
  readDump(['examples/state.yaml']).filter(({ namespace, name }) => [namespace, name].includes('shop')),
);
store.inputs.describeServer({ minor: 34 });
for (const scenario of scenarios) store.putScenario(scenario);
const replayer = new Replayer(pool, store, scenarios);
await replayer.catchUp();
const { from, to } = batch.blocks[0];
await expire({ pool, store, cluster: 'default', scenarios, calls }, Math.round((2 * from + to) / 3));

const fixture = `test/fixtures/databases/${manifest.version}`;
writeFileSync(`${fixture}.json`, `${JSON.stringify(contentsOf(store), null, 1)}\n`);
backUp(path, copy);
writeFileSync(`${fixture}.db.gz`, gzipSync(readFileSync(copy), { level: 9 }));
await replayer.close();
await pool.close();
calls.close();
store.close();
rmSync(folder, { recursive: true });
