package io.triggerd.store.sql;

import io.triggerd.runtime.cluster.Membership;
import io.triggerd.runtime.store.Filter;
import io.triggerd.runtime.store.QueueId;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.Store;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.HistoryEntry;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Store} that is the same on every SQL database. */
public abstract class SqlStore implements Store {
  private static final int COUNTED_PER_READ = 20_000;

  protected final Database database;
  protected final Rows rows;
  protected final Queries queries;

  protected SqlStore(Database database, SecretKey key) {
    this.database = database;
    this.rows = new Rows(key);
    this.queries = new Queries(rows);
  }

  public TokenTable tokens() {
    return new TokenTable(database);
  }

  /** A trigger whose event, {@code seq}, was acknowledged {@code at}. */
  public record Acknowledged(String namespace, UUID id, long seq, Instant at) {}

  /** The triggers whose events were acknowledged before a time, earliest first. */
  public List<Acknowledged> acknowledged(Instant before, int limit) {
    return database.read(session -> new Events(session, rows).acknowledged(before, limit));
  }

  /** The archive of this store. While it has one, only archived triggers are pruned. */
  public Optional<String> archiveUrl() {
    return database.read(Pruning::archiveUrl);
  }

  public void setArchiveUrl(@Nullable String url) {
    database.write(session -> session.update("UPDATE store SET archive_url = ?", url));
  }

  /** Like {@link #find} for each of these distinct ids in turn, but with far fewer queries. */
  public Iterator<Optional<StoredTrigger>> findEach(List<UUID> ids) {
    return new TriggerIterator(database, rows, ids);
  }

  public Reports reports() {
    return new Reports(database, rows);
  }

  /**
   * Packs some of the triggers that the search index does not have yet, in one short transaction
   * for each namespace. Returns false if there were too few, and then it has written nothing.
   */
  public boolean packSearchBacklog() {
    int packed = 0;
    for (String namespace : database.read(session -> new SearchIndex(session, rows).backlogs())) {
      packed += database.write(session -> new SearchIndex(session, rows).packBacklog(namespace));
    }
    return packed > 0;
  }

  /** For administration, which works on whole tables. */
  public Database database() {
    return database;
  }

  /** Says which shards of this store the node runs, and what is committed to them. */
  public abstract Membership membership();

  /** Refuses to go on while a daemon runs on this store. */
  public abstract void requireUnused(Session session) throws SQLException;

  @Override
  public Optional<StoredTrigger> find(String namespace, UUID id) {
    return database.read(session -> queries.find(session, namespace, id));
  }

  @Override
  public List<StoredTrigger> list(String namespace, Filter filter) {
    return database.read(session -> queries.list(session, namespace, filter));
  }

  /** Gives the connection back between pages, so that other reads get their turn. */
  @Override
  public Count count(String namespace, Filter filter) {
    long total = 0;
    long stopped = 0;
    UUID newest = null;
    UUID before = filter.before();
    while (true) {
      Filter page = filter.page(before, COUNTED_PER_READ);
      List<UUID> ids = database.read(session -> queries.ids(session, namespace, page));
      newest = newest != null || ids.isEmpty() ? newest : ids.get(0);
      total += ids.size();
      if (filter.eligible() == Filter.Eligible.FOR_CANCEL) {
        stopped += database.read(session -> queries.stoppedByDefault(session, ids));
      }
      if (ids.size() < COUNTED_PER_READ) {
        return new Count(total, stopped, newest);
      }
      before = ids.get(ids.size() - 1);
    }
  }

  @Override
  public List<HistoryEntry> history(UUID id, long after) {
    return database.read(session -> queries.history(session, id, after));
  }

  @Override
  public Page events(QueueId queue, long after, int limit, Instant now) {
    return database.read(session -> new Events(session, rows).read(queue, after, limit, now));
  }

  @Override
  public List<Backlog> backlogs() {
    return database.read(session -> new Counts(session).backlogs());
  }

  @Override
  public Census census(String namespace) {
    return database.read(session -> new Counts(session).census(namespace));
  }
}
