package io.triggerd.triggers.bigquery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.google.Absence;
import io.triggerd.google.GoogleRequest;
import io.triggerd.google.Paged;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Whether the tables of one dataset exist. */
record TableSource(BigQueryApi api, String dataset) implements Source<TableSource.Presence> {
  enum Presence {
    EXISTS,
    NO_PARTITION,
    NO_TABLE,
    NO_DATASET;

    Decision decide(Supplier<Decision> whenItExists) {
      return switch (this) {
        case EXISTS -> whenItExists.get();
        case NO_PARTITION ->
            Decision.pending("ABSENT", "The table exists, but this partition has no rows");
        case NO_TABLE -> Decision.pending("ABSENT");
        case NO_DATASET -> Decision.pending("ABSENT", "Its dataset does not exist either");
      };
    }
  }

  /** A get finds a table under a decorator or wildcard, which no list shows. */
  private static final Pattern DECORATED = Pattern.compile("[$@*]");

  record Reference(String tableId) {
    Reference {
      requireNonNull(tableId);
    }
  }

  record Table(Reference tableReference, @Nullable Long numRows) {
    Table {
      requireNonNull(tableReference);
    }
  }

  private record TableList(@Nullable List<Table> tables, @Nullable String nextPageToken)
      implements Paged {}

  /**
   * How far a list read has come.
   *
   * @param token BigQuery's token for the next page
   * @param excluded the positions of the ids that the last page must not report absent, because an
   *     earlier page had them or only a get can tell
   */
  private record Cursor(@Nullable String token, BitSet excluded) {
    static Cursor parse(@Nullable String text) {
      if (text == null) {
        return new Cursor(null, new BitSet());
      }
      String[] parts = text.split(":", 2);
      return new Cursor(parts[1], BitSet.valueOf(Base64.getDecoder().decode(parts[0])));
    }

    String before(String next) {
      return Base64.getEncoder().encodeToString(excluded.toByteArray()) + ":" + next;
    }
  }

  @Override
  public CompletableFuture<Presence> get(String table, Gate gate) {
    return (table.contains("$")
            ? partition(table, gate)
            : read(table, "BASIC", gate).thenApply(found -> Presence.EXISTS))
        .exceptionally(
            CloudException.on(CloudException.Kind.NOT_FOUND, missing -> absence(table, missing)));
  }

  /**
   * Absence is what a waiting trigger usually finds, so a list saves requests only if it reports
   * absence too. Its last page does. That never ends a wait, so a table that a list read misses is
   * only seen later.
   */
  @Override
  public Listing<Presence> listing() {
    return (ids, token, gate) -> {
      Cursor cursor = Cursor.parse(token);
      GoogleRequest request =
          api.request("GET", "/datasets/{}/tables", dataset)
              .query("maxResults", BigQueryApi.PAGE_SIZE)
              .query("pageToken", cursor.token())
              .fields("tables/tableReference/tableId,nextPageToken");
      return api.read(gate, "tables.list", request, TableList.class)
          .thenApply(page -> answer(ids, cursor, page))
          .exceptionally(
              CloudException.on(
                  CloudException.Kind.NOT_FOUND, missing -> all(ids, absentDataset(missing))));
    };
  }

  @Override
  public String describe(String table) {
    return "BigQuery table " + api.project() + ":" + dataset + "." + table;
  }

  /**
   * BigQuery answers a get for any partition of a table that exists, and does not document whether
   * the count of rows is then the partition's or the table's. Either way, no rows mean no
   * partition. A steady count below the table's must be the partition's own. Any other count proves
   * nothing, and the list of partitions decides. That list comes last because it needs access to
   * the data.
   */
  private CompletableFuture<Presence> partition(String decorated, Gate gate) {
    String[] parts = decorated.split("\\$", 2);
    return rows(decorated, gate)
        .thenCompose(
            rows ->
                rows == 0
                    ? completedFuture(Presence.NO_PARTITION)
                    : isOwnCount(rows, decorated, parts[0], gate)
                        .thenCompose(
                            own ->
                                own
                                    ? completedFuture(Presence.EXISTS)
                                    : new PartitionSource(api, dataset)
                                        .get(parts[0], gate)
                                        .thenApply(all -> all.of(parts[1]))));
  }

  /** The second read of the partition rules out a table that grew between the first two reads. */
  private CompletableFuture<Boolean> isOwnCount(
      long rows, String decorated, String table, Gate gate) {
    return rows(table, gate)
        .thenCompose(
            all ->
                rows < all
                    ? rows(decorated, gate).thenApply(again -> again == rows)
                    : completedFuture(false));
  }

  private CompletableFuture<Long> rows(String table, Gate gate) {
    return read(table, "STORAGE_STATS", gate)
        .thenApply(found -> requireNonNullElse(found.numRows(), 0L));
  }

  private CompletableFuture<Table> read(String table, String view, Gate gate) {
    GoogleRequest request =
        api.request("GET", "/datasets/{}/tables/{}", dataset, table)
            .query("view", view)
            .fields("tableReference/tableId,numRows")
            .needs("roles/bigquery.metadataViewer");
    return api.read(gate, "tables.get", request, Table.class);
  }

  private static Listing.Page<Presence> answer(List<String> ids, Cursor cursor, TableList page) {
    // Some datasets ignore case, so a name that differs only in case is left to a get.
    Set<String> alike = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, Presence> answers = new HashMap<>();
    for (Table table : requireNonNullElse(page.tables(), List.<Table>of())) {
      alike.add(table.tableReference().tableId());
      answers.put(table.tableReference().tableId(), Presence.EXISTS);
    }
    String next = page.next();
    for (int i = 0; i < ids.size(); i++) {
      if (alike.contains(ids.get(i)) || DECORATED.matcher(ids.get(i)).find()) {
        cursor.excluded().set(i);
      } else if (next == null && !cursor.excluded().get(i)) {
        answers.put(ids.get(i), Presence.NO_TABLE);
      }
    }
    return new Listing.Page<>(answers, next == null ? null : cursor.before(next));
  }

  private static Listing.Page<Presence> all(List<String> ids, Presence presence) {
    return new Listing.Page<>(
        ids.stream().collect(Collectors.toMap(id -> id, id -> presence)), null);
  }

  Presence absence(String table, CloudException missing) {
    String name = dataset + "." + DECORATED.split(table, 2)[0];
    return new Absence("Not found: Table", name).isReportedBy(missing)
        ? Presence.NO_TABLE
        : absentDataset(missing);
  }

  /** A pipeline may yet create the table or its dataset, but not its project. */
  private Presence absentDataset(CloudException missing) {
    if (!DatasetSource.absence(dataset).isReportedBy(missing)) {
      throw missing;
    }
    return Presence.NO_DATASET;
  }
}
