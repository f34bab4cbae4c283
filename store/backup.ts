import { closeSync, existsSync, fsyncSync, mkdtempSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../kube/input-error.ts';
import { Database } from './database.ts';

/** Copies a database as it is at one moment, while `serve` goes on writing. The copy appears whole or not at all. */
export function backUp(path: string, copy: string): void {
  if (existsSync(copy)) throw new InputError(`${copy} exists, and a backup never replaces a file`);
  const db = new Database({ mode: 'read', path });
  try {
    writeCopy(db, copy);
  } catch (error) {
    throw new InputError(`cannot write ${copy}: ${(error as Error).message.replace(/, mkdtemp .*/, '')}`);
  } finally {
    db.close();
  }
}

function writeCopy(db: Database, copy: string): void {
  const folder = mkdtempSync(`${copy}.partial-`);
  const partial = join(folder, 'copy.db');
  const file = openSync(partial, 'w', 0o600);
  try {
    db.sql('VACUUM INTO ?').run(partial);
    fsyncSync(file);
    renameSync(partial, copy);
  } finally {
    closeSync(file);
    rmSync(folder, { recursive: true });
  }
}
