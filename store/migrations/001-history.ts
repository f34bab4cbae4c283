/** What came in. Everything else in a database can be derived from these tables again. */
export const history = `
  CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cluster TEXT NOT NULL,
    first_time INTEGER NOT NULL,
    last_time INTEGER NOT NULL,
    digest BLOB NOT NULL UNIQUE,
    -- Set, in place of lines and noise, by a run that leaves its lines in their file and keeps no database.
    path TEXT,
    start INTEGER,
    block_index BLOB NOT NULL,
    lines BLOB,
    noise BLOB
  ) STRICT;
  CREATE INDEX blocks_by_time ON blocks (cluster, last_time, first_time);

  CREATE TABLE clusters (
    name TEXT PRIMARY KEY,
    events INTEGER NOT NULL,
    reads INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    first_time INTEGER NOT NULL,
    last_time INTEGER NOT NULL,
    minor INTEGER
  ) STRICT;
  CREATE TABLE active_minutes (cluster TEXT, minute INTEGER, PRIMARY KEY (cluster, minute)) STRICT, WITHOUT ROWID;
  CREATE TABLE unreadable (reason TEXT PRIMARY KEY, count INTEGER NOT NULL, places TEXT NOT NULL) STRICT;

  CREATE TABLE dumped_objects (
    cluster TEXT NOT NULL,
    resource TEXT NOT NULL,
    namespace TEXT NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    dumped_at INTEGER NOT NULL,
    json TEXT NOT NULL,
    UNIQUE (cluster, resource, namespace, name, version)
  ) STRICT;
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE scenarios (name TEXT PRIMARY KEY, definition TEXT NOT NULL) STRICT;
`;
