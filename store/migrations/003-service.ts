/** What `serve` keeps of the streams that it reads and writes, and of history that has expired. */
export const service = `
  CREATE TABLE offsets (topic TEXT, partition INTEGER, next INTEGER NOT NULL, PRIMARY KEY (topic, partition)) STRICT, WITHOUT ROWID;
  CREATE TABLE dead_letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    place TEXT NOT NULL,
    reason TEXT NOT NULL,
    UNIQUE (place, reason)
  ) STRICT;

  -- Verdicts before the time "sent" are on the verdict topic, and those before "sending" are on their way.
  CREATE TABLE verdict_feed (
    scenario TEXT,
    cluster TEXT,
    sent INTEGER NOT NULL,
    sending INTEGER NOT NULL,
    PRIMARY KEY (scenario, cluster)
  ) STRICT, WITHOUT ROWID;
  -- Whatever is judged again is sent again, whichever command judged it.
  CREATE TRIGGER resend_rewound AFTER UPDATE OF until ON progress WHEN new.until < old.until BEGIN
    UPDATE verdict_feed SET sent = min(sent, new.until), sending = min(sending, new.until)
      WHERE scenario = new.scenario AND cluster = new.cluster;
  END;
  CREATE TRIGGER resend_forgotten AFTER DELETE ON progress BEGIN
    DELETE FROM verdict_feed WHERE scenario = old.scenario AND cluster = old.cluster;
  END;

  CREATE TABLE horizons (cluster TEXT PRIMARY KEY, time INTEGER NOT NULL, log_start INTEGER NOT NULL, scenarios TEXT NOT NULL) STRICT;
  CREATE TABLE horizon_spaces (cluster TEXT, name TEXT, state BLOB NOT NULL, PRIMARY KEY (cluster, name)) STRICT;
`;
