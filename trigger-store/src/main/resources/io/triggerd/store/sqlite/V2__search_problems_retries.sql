-- Only additions, so that the nodes of a cluster can be updated one by one.

-- The archive that triggers go to. While it is set, they are not pruned by age.
ALTER TABLE store ADD COLUMN archive_url TEXT;

ALTER TABLE states ADD COLUMN retried_as BLOB;      -- the id of the trigger that retries this one
ALTER TABLE states ADD COLUMN cloud_ids TEXT;       -- those other than job; null if 0.1.0 stored it
ALTER TABLE states ADD COLUMN search_block INTEGER; -- null until the trigger is in a block
CREATE INDEX states_unindexed ON states (namespace, id) WHERE search_block IS NULL;

-- The search index, which SearchIndex explains. A block's text is kept apart from its signature,
-- so that scanning the signatures reads few pages.
CREATE TABLE search_blocks (
  id        INTEGER PRIMARY KEY,
  namespace TEXT NOT NULL,
  oldest    BLOB NOT NULL,
  newest    BLOB NOT NULL,
  signature BLOB NOT NULL
);
CREATE INDEX search_blocks_by_namespace ON search_blocks (namespace);

CREATE TABLE search_texts (
  block INTEGER PRIMARY KEY,
  ids   BLOB NOT NULL, -- 16 bytes for each trigger
  lines TEXT NOT NULL  -- one line for each trigger, in the same order
);

-- The unfired triggers that have a problem. The counts of kind 'problem' have each cause's total.
CREATE TABLE problems (
  trigger_id BLOB NOT NULL PRIMARY KEY,
  namespace  TEXT NOT NULL,
  kind       TEXT NOT NULL,
  cause      TEXT NOT NULL,
  since      INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX problems_by_kind ON problems (namespace, kind, trigger_id);
CREATE INDEX problems_by_cause ON problems (namespace, cause, trigger_id);
CREATE INDEX problems_by_age ON problems (namespace, cause, since, trigger_id);

-- What happened in each minute since the epoch.
CREATE TABLE activity (
  minute    INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  name      TEXT NOT NULL,
  total     INTEGER NOT NULL,
  PRIMARY KEY (minute, namespace, name)
) WITHOUT ROWID;

-- An event's failed pushes to a webhook. All are null until one fails.
ALTER TABLE events ADD COLUMN attempts INTEGER;
ALTER TABLE events ADD COLUMN last_error TEXT;
ALTER TABLE events ADD COLUMN failed_at INTEGER;
ALTER TABLE events ADD COLUMN failing_since INTEGER;
ALTER TABLE events ADD COLUMN refused_since INTEGER;
ALTER TABLE events ADD COLUMN dead_at INTEGER;
CREATE INDEX events_failed ON events (namespace, queue, failed_at, failing_since, dead_at)
  WHERE failed_at IS NOT NULL AND acked_at IS NULL;
