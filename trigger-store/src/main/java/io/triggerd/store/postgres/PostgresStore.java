package io.triggerd.store.postgres;

import io.triggerd.runtime.cluster.ClusterMembership;
import io.triggerd.runtime.cluster.Epochs;
import io.triggerd.runtime.cluster.Timing;
import io.triggerd.runtime.loop.Loop;
import io.triggerd.runtime.store.SecretKey;
import io.triggerd.runtime.store.StoreException;
import io.triggerd.runtime.store.StoredTrigger;
import io.triggerd.serialization.Durations;
import io.triggerd.store.sql.Session;
import io.triggerd.store.sql.SharedStore;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** One node's connection to a store in PostgreSQL. */
public final class PostgresStore extends SharedStore {
  private final PostgresDatabase postgres;
  private final Timing timing;
  private final PostgresRoster roster;
  private final PostgresNotices notices;
  private final ClusterMembership membership;
  private final List<ThreadLoop> loops = new CopyOnWriteArrayList<>();

  private PostgresStore(PostgresDatabase postgres, String node, SecretKey key, Timing timing) {
    super(postgres, key);
    this.postgres = postgres;
    this.timing = timing;
    this.roster = new PostgresRoster(postgres, node, key);
    this.notices = new PostgresNotices(postgres, node);
    this.membership =
        new ClusterMembership(
            new ClusterMembership.Parts(roster, notices, this::unfired, this::newLoop, timing));
  }

  /**
   * Opens the store at {@code postgresql://user:password@host:port/db}, and creates its tables if
   * there are none. The node is no member of the cluster until its {@link #membership} joins.
   */
  public static PostgresStore open(String url, SecretKey key) {
    return open(url, key, Timing.DEFAULT);
  }

  static PostgresStore open(String url, SecretKey key, Timing timing) {
    String node = hostName() + "-" + UUID.randomUUID().toString().substring(0, 8);
    PostgresDatabase postgres = PostgresDatabase.open(new PostgresUrl(url), node, key, timing);
    try {
      return new PostgresStore(postgres, node, key, timing);
    } catch (StoreException e) {
      postgres.close();
      throw e;
    }
  }

  @Override
  public ClusterMembership membership() {
    return membership;
  }

  @Override
  public Optional<String> outage() {
    return postgres.outage();
  }

  @Override
  protected Epochs owned(Session session) throws SQLException {
    return roster.owned(session);
  }

  @Override
  protected void sendNotices(Session session, List<StoredTrigger> changed, List<Fired> fired)
      throws SQLException {
    notices.send(session, changed, fired);
  }

  @Override
  public void requireUnused(Session session) throws SQLException {
    long live = PostgresRoster.entries(session).stream().filter(node -> !node.expired()).count();
    if (live > 0) {
      throw new StoreException(
          "The database is in use by "
              + live
              + (live == 1 ? " node" : " nodes")
              + "; stop every node first. One that was killed counts for "
              + Durations.format(timing.expiry())
              + " more.");
    }
  }

  @Override
  public void close() {
    try (postgres) {
      notices.close();
      loops.forEach(ThreadLoop::close);
      membership.resign();
    }
  }

  /** Short and plain, because a node's id goes into names of PostgreSQL that have 63 bytes. */
  private static String hostName() {
    try {
      String name =
          InetAddress.getLocalHost()
              .getHostName()
              .toLowerCase(Locale.ROOT)
              .replaceAll("\\..*|[^a-z0-9-]", "");
      return name.substring(0, Math.min(name.length(), 40));
    } catch (UnknownHostException e) {
      return "node";
    }
  }

  private Loop newLoop(String name) {
    ThreadLoop loop = new ThreadLoop("triggerd-" + name);
    loops.add(loop);
    return loop;
  }
}
