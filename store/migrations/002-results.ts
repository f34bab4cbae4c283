/** What replay derives. The empty scenario name marks what is true of the real cluster. */
export const results = `
  CREATE TABLE progress (
    scenario TEXT,
    cluster TEXT,
    basis TEXT NOT NULL,
    -- Requests before this time, in blocks up to this id, have their verdicts.
    until INTEGER NOT NULL,
    last_block INTEGER NOT NULL,
    -- The time up to which findings and summaries hold. Null until a replay has finished.
    concluded INTEGER,
    PRIMARY KEY (scenario, cluster)
  ) STRICT, WITHOUT ROWID;

  -- An allowed request with nothing more to say has no row: history shows it.
  CREATE TABLE verdicts (
    scenario TEXT NOT NULL,
    cluster TEXT NOT NULL,
    time INTEGER NOT NULL,
    identity INTEGER NOT NULL,
    id TEXT NOT NULL,
    namespace TEXT NOT NULL,
    workload TEXT,
    verdict TEXT NOT NULL,
    plugin TEXT,
    request TEXT NOT NULL,
    outcome INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX verdicts_by_time ON verdicts (scenario, time, identity, cluster);
  CREATE INDEX verdicts_by_namespace ON verdicts (namespace, time);
  -- Most verdicts repeat a message, so each is kept once.
  CREATE TABLE outcomes (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

  CREATE TABLE findings (
    scenario TEXT NOT NULL,
    cluster TEXT NOT NULL,
    namespace TEXT NOT NULL,
    workload TEXT NOT NULL,
    plugin TEXT NOT NULL,
    status TEXT NOT NULL,
    json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX findings_by_namespace ON findings (scenario, cluster, namespace);

  -- What holds of a namespace at the end of history, and what happened in it at some time.
  CREATE TABLE summaries (scenario TEXT NOT NULL, cluster TEXT NOT NULL, namespace TEXT NOT NULL, kind TEXT NOT NULL, json TEXT NOT NULL) STRICT;
  CREATE INDEX summaries_by_namespace ON summaries (scenario, cluster, namespace);
  CREATE INDEX summaries_by_kind ON summaries (kind, namespace);
  CREATE TABLE facts (
    scenario TEXT NOT NULL,
    cluster TEXT NOT NULL,
    namespace TEXT NOT NULL,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX facts_by_time ON facts (scenario, cluster, time);
  CREATE INDEX facts_by_kind ON facts (kind, time);
`;
