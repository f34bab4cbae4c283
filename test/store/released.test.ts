import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { Store } from '../../store/store.ts';
import { cli, scratchFolder } from '../support/serve.ts';
import { contentsOf } from './contents.ts';

const FIXTURES = 'test/fixtures/databases';
const versions = readdirSync(FIXTURES).flatMap((file) => /^(.*)\.db\.gz$/.exec(file)?.[1] ?? []);

function unpacked(version) {
  const path = join(scratchFolder(), 'history.db');
  writeFileSync(path, gunzipSync(readFileSync(`${FIXTURES}/${version}.db.gz`)));
  return path;
}

it.each(versions)('a database of version %s opens whole, and is judged again from what it kept', async (version) => {
  const path = unpacked(version);
  const expected = JSON.parse(readFileSync(`${FIXTURES}/${version}.json`, 'utf8'));
  const upgraded = new Store({ mode: 'update', path });
  expect(contentsOf(upgraded)).toEqual(expected);
  for (const name of expected.scenarios) upgraded.results.forget(name);
  upgraded.close();

  expect(await cli(['replay', `--db=${path}`, '-o', 'json'])).toMatchObject({ code: 0, stderr: '' });
  const judged = new Store({ mode: 'read', path });
  expect(contentsOf(judged)).toEqual(expected);
  judged.close();
});

it('a database from a newer version is refused untouched', async () => {
  const path = unpacked(versions[0]);
  new Sqlite(path).exec('PRAGMA user_version = 1000').close();
  const before = readFileSync(path);
  for (const command of [['serve', '--port=0'], ['replay'], ['report'], ['backup', `${path}.copy`]]) {
    expect(await cli([...command, `--db=${path}`])).toMatchObject({
      code: 2,
      stderr: `kube-whatif: ${path} was written by a newer kube-whatif (format 1000); upgrade to open it\n`,
    });
  }
  expect([readFileSync(path).equals(before), readdirSync(join(path, '..'))]).toEqual([true, ['history.db']]);
});
