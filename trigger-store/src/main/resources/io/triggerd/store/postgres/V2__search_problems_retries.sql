-- The SQLite migration of the same name explains these.

ALTER TABLE store ADD COLUMN archive_url text;

ALTER TABLE states
  ADD COLUMN retried_as bytea,
  ADD COLUMN cloud_ids text,
  ADD COLUMN search_block bigint;
CREATE INDEX states_unindexed ON states (namespace, id) WHERE search_block IS NULL;

-- A search reads many rows of these two tables, so a row that fits a page stays in it, uncompressed.
CREATE TABLE search_blocks (
  id        bigint PRIMARY KEY,
  namespace text COLLATE "C" NOT NULL,
  oldest    bytea NOT NULL,
  newest    bytea NOT NULL,
  signature bytea NOT NULL
) WITH (toast_tuple_target = 8160);
CREATE INDEX search_blocks_by_namespace ON search_blocks (namespace);

CREATE TABLE search_texts (
  block bigint PRIMARY KEY,
  ids   bytea NOT NULL,
  lines text COLLATE "C" NOT NULL
) WITH (toast_tuple_target = 8160);

-- Two functions of SQLite, so that one query searches either database.
CREATE FUNCTION instr(text, text) RETURNS integer
  LANGUAGE sql IMMUTABLE AS 'SELECT strpos($1, $2)';
CREATE FUNCTION unicode(bytea) RETURNS integer
  LANGUAGE sql IMMUTABLE AS 'SELECT get_byte($1, 0)';

CREATE TABLE problems (
  trigger_id bytea PRIMARY KEY,
  namespace  text COLLATE "C" NOT NULL,
  kind       text COLLATE "C" NOT NULL,
  cause      text COLLATE "C" NOT NULL,
  since      bigint NOT NULL
);
CREATE INDEX problems_by_kind ON problems (namespace, kind, trigger_id);
CREATE INDEX problems_by_cause ON problems (namespace, cause, trigger_id);
CREATE INDEX problems_by_age ON problems (namespace, cause, since, trigger_id);

CREATE TABLE activity (
  minute    bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  name      text COLLATE "C" NOT NULL,
  total     bigint NOT NULL,
  PRIMARY KEY (minute, namespace, name)
);

ALTER TABLE events
  ADD COLUMN attempts integer,
  ADD COLUMN last_error text,
  ADD COLUMN failed_at bigint,
  ADD COLUMN failing_since bigint,
  ADD COLUMN refused_since bigint,
  ADD COLUMN dead_at bigint;
CREATE INDEX events_failed ON events (namespace, queue, failed_at, failing_since, dead_at)
  WHERE failed_at IS NOT NULL AND acked_at IS NULL;
