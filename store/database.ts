import { closeSync, existsSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { InputError } from '../kube/input-error.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** "kwif", in the file's header. */
const APPLICATION_ID = 0x6b776966;

/** `scratch` is a database that goes when it is closed. `update` is `write` on one that must exist. */
export type Access =
  | { readonly mode: 'scratch'; readonly keepsHistory?: boolean }
  | { readonly mode: 'read' | 'write' | 'update'; readonly path: string };

/** A connection with its prepared statements. */
export class Database {
  readonly sqlite: Sqlite.Database;
  /** Throwing from this is how a long question is ended: SQLite cannot be interrupted, and its thread must not be. */
  beforeStatement: (() => void) | undefined;
  readonly #lock: Sqlite.Database | undefined;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(access: Access) {
    if (access.mode === 'scratch') {
      this.sqlite = connect('');
      this.sqlite.pragma('page_size = 16384');
      this.sqlite.pragma('journal_mode = OFF');
      migrate(this.sqlite);
      // Nothing in it needs to last, so nothing is ever committed.
      this.sqlite.exec('BEGIN');
      return;
    }
    const { mode, path } = access;
    if (mode !== 'write' && !existsSync(path))
      throw new InputError(`${path} does not exist; "analyze --db" or "serve" makes a database`);
    try {
      // History holds env values and ConfigMap data. SQLite gives its side files the same permissions.
      if (mode === 'write') closeSync(openSync(path, 'a', 0o600));
      this.sqlite = connect(path, { readonly: mode === 'read' });
      checkFormat(this.sqlite, path, mode === 'read');
      if (mode === 'read') return;
      this.#lock = lock(path);
      this.sqlite.pragma('page_size = 16384');
      this.sqlite.pragma('journal_mode = WAL');
      this.sqlite.pragma('synchronous = FULL');
      // The write-ahead log grows while a long question is open, and would otherwise stay that large.
      this.sqlite.pragma(`journal_size_limit = ${64 * 2 ** 20}`);
      migrate(this.sqlite);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`cannot open the database ${path}: ${(error as Error).message}`);
    }
  }

  /** The statement for this text, prepared once. */
  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row> {
    this.beforeStatement?.();
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = this.sqlite.prepare(text);
      this.#statements.set(text, statement);
    }
    return statement as Sqlite.Statement<unknown[], Row>;
  }

  /** All of it or none. For a reader: one consistent view. */
  transaction<T>(work: () => T): T {
    return this.sqlite.inTransaction ? work() : this.sqlite.transaction(work)();
  }

  /** Makes all later reads see the database as the first of them does. */
  holdSnapshot(): void {
    this.sqlite.exec('BEGIN');
  }

  close(): void {
    this.sqlite.close();
    this.#lock?.close();
  }
}

/** The first connection loads SQLite's binary, which an install without scripts lacks and a change of Node outdates. */
function connect(path: string, options?: Sqlite.Options): Sqlite.Database {
  try {
    return new Sqlite(path, options);
  } catch (error) {
    const { code, tries } = error as { code?: string; tries?: string[] };
    if (code !== 'ERR_DLOPEN_FAILED' && !tries) throw error;
    throw new InputError(
      `SQLite is not built for Node ${process.version}; install kube-whatif again, with --allow-scripts=better-sqlite3`,
    );
  }
}

function checkFormat(sqlite: Sqlite.Database, path: string, isReader: boolean): void {
  const version = Number(sqlite.pragma('user_version', { simple: true }));
  const isBlank = sqlite.prepare('SELECT 1 FROM sqlite_schema').get() === undefined;
  if (sqlite.pragma('application_id', { simple: true }) !== APPLICATION_ID && (isReader || !isBlank)) {
    throw new InputError(`${path} is not a kube-whatif database`);
  }
  if (version > MIGRATIONS.length)
    throw new InputError(`${path} was written by a newer kube-whatif (format ${version}); upgrade to open it`);
  if (version < MIGRATIONS.length && isReader)
    throw new InputError(`${path} has an older format; "kube-whatif replay --db" upgrades it`);
}

function migrate(sqlite: Sqlite.Database): void {
  const version = Number(sqlite.pragma('user_version', { simple: true }));
  if (version === MIGRATIONS.length) return;
  sqlite.transaction(() => {
    for (const migration of MIGRATIONS.slice(version)) sqlite.exec(migration);
    sqlite.pragma(`application_id = ${APPLICATION_ID}`);
    sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
  })();
}

/** A file lock, which the system releases however the process ends. */
function lock(path: string): Sqlite.Database {
  const file = new Sqlite(`${path}-lock`, { timeout: 0 });
  try {
    file.pragma('journal_mode = MEMORY');
    return file.exec('BEGIN EXCLUSIVE');
  } catch {
    file.close();
    throw new InputError(`another kube-whatif is writing to ${path}; a database has one writer at a time`);
  }
}
