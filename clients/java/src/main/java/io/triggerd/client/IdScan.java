package io.triggerd.client;

import io.triggerd.serialization.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.UUID;

/**
 * Reads many triggers by id with few requests.
 *
 * <p>A listing is in descending order of id, and any id can be its cursor. Each page starts at the
 * highest id that is still wanted, so it covers at least that one, and skips any stretch of other
 * triggers before it. Its size follows the number of wanted ids that the previous page covered.
 *
 * <p>For n ids, that is at most n requests and 16 n rows, however many triggers are stored. 10,000
 * ids that were registered together take 12 requests, and a search among them for fired triggers
 * takes one while there is none.
 *
 * @param found those of the wanted triggers that match the filter
 * @param cost an estimate of how long the daemon worked on the scan
 */
record IdScan(List<Trigger> found, Duration cost) {
  /** The daemon's order. {@link UUID#compareTo} compares signed numbers. */
  static final Comparator<UUID> ID_ORDER =
      Comparator.comparing(UUID::getMostSignificantBits, Long::compareUnsigned)
          .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);

  /** A request costs the daemon about as much as this many rows. */
  private static final int ROWS_PER_REQUEST = 16;

  private static final Duration ROW_COST = Duration.ofNanos(50_000);
  private static final int MAX_PAGE = 1_000;

  /** {@code ids} must be in {@link #ID_ORDER}. */
  static IdScan run(TriggerdClient client, TriggerFilter filter, NavigableSet<UUID> ids)
      throws InterruptedException {
    List<Trigger> found = new ArrayList<>();
    long rows = 0;
    int covered = 1;
    for (UUID next = ids.isEmpty() ? null : ids.last(); next != null; ) {
      int limit = Math.min(MAX_PAGE, covered * ROWS_PER_REQUEST);
      TriggerPage page = client.list(filter, limit, successor(next).toString());
      page.triggers().stream().filter(each -> ids.contains(each.id())).forEach(found::add);
      rows += ROWS_PER_REQUEST + page.triggers().size();
      if (page.nextCursor() == null) {
        break;
      }
      UUID reached = UUID.fromString(page.nextCursor());
      covered = ids.subSet(reached, true, next, true).size();
      next = ids.lower(reached);
    }
    return new IdScan(found, ROW_COST.multipliedBy(rows));
  }

  /** The low half of a trigger's id starts with the bits 10, so it cannot overflow. */
  private static UUID successor(UUID id) {
    return new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits() + 1);
  }
}
