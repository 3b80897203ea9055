package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import io.triggerd.api.Listing;
import io.triggerd.api.Memo;
import io.triggerd.api.Quota;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GoogleJson;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.google.Paged;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import io.triggerd.support.pool.CreationLocks;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Dataproc API as one identity sees it in one project and region. */
record Dataproc(GoogleClient client, GooglePins pins, CreationLocks poolLocks) {
  // Google's published limits, each for one project and region.
  static final Quota JOB_READS = Quota.perMinute("dataproc.job_reads", 7_500);
  static final Quota READS = Quota.perMinute("dataproc.reads", 7_500);
  static final Quota JOB_CHANGES = Quota.perMinute("dataproc.job_changes", 400);
  static final Quota CLUSTER_CHANGES = Quota.perMinute("dataproc.cluster_changes", 200);
  static final Quota BATCH_CHANGES = Quota.perMinute("dataproc.batch_changes", 200);
  static final Quota WORKFLOW_CHANGES = Quota.perMinute("dataproc.workflow_changes", 400);

  /** The two roots of the API's paths. Batches live under the second. */
  static final String REGIONS = "regions";

  static final String LOCATIONS = "locations";

  /** How long work may take to end once its cancel is accepted. */
  static final Duration STOP_PATIENCE = Duration.ofMinutes(10);

  private static final int PAGE_SIZE = 1000;

  static Dataproc of(Host host, GooglePins pins) {
    return new Dataproc(GoogleClient.of(host), pins, CreationLocks.of(host));
  }

  /** A request below the region. Each {@code {}} in {@code path} takes one of {@code ids}. */
  GoogleRequest request(String method, String root, String path, String... ids) {
    String region = pins.region();
    String host = (region.equals("global") ? "" : region + "-") + "dataproc.googleapis.com";
    String[] values =
        Stream.concat(Stream.of(pins.project(), root, region), Stream.of(ids))
            .toArray(String[]::new);
    GoogleRequest request =
        GoogleRequest.of(method, host, "/v1/projects/{}/{}/{}/" + path, values)
            .needs(method.equals("GET") ? "roles/dataproc.viewer" : "roles/dataproc.editor");
    return method.equals("POST") ? request.body(Json.object()) : request;
  }

  /** Lists {@code fields} of each resource in a collection. */
  GoogleRequest list(String root, String collection, String fields) {
    return request("GET", root, collection)
        .query("pageSize", PAGE_SIZE)
        .fields(collection + "(" + fields + "),nextPageToken");
  }

  CompletableFuture<ObjectNode> read(Gate gate, Quota quota, GoogleRequest request) {
    return client.read(pins, gate, bucket(quota), request, ObjectNode.class);
  }

  /** The resources of a whole {@link #list} that pass a test. The others are not kept. */
  CompletableFuture<List<JsonNode>> search(
      Gate gate, GoogleRequest list, Predicate<JsonNode> keep) {
    return Paging.collect(
        pages(gate, list).map(page -> new Paging.Part<>(page.items(), page.next()).keeping(keep)));
  }

  Paging.Reader<Page> pages(Gate gate, GoogleRequest list) {
    return client.pages(pins, gate, bucket(READS), list, Page.class);
  }

  /**
   * A listing over a {@link #list}. What a reply names as {@code unreachable} is absent from its
   * page, so the engine reads it with a get.
   */
  <T> Listing<T> listing(
      GoogleRequest list, Function<JsonNode, T> parse, Function<T, String> id, Predicate<T> keep) {
    return (ids, token, gate) ->
        pages(gate, list)
            .read(token)
            .thenApply(
                page ->
                    Paging.page(
                        page.items().stream().map(parse).filter(keep).toList(), id, page.next()));
  }

  CompletableFuture<ObjectNode> change(Gate gate, Quota quota, GoogleRequest request) {
    return change(gate, quota, Memo.EMPTY, request);
  }

  CompletableFuture<ObjectNode> change(Gate gate, Quota quota, Memo memo, GoogleRequest request) {
    return client.change(pins, gate, bucket(quota), memo, request, ObjectNode.class);
  }

  /**
   * Asks for a cancel. Dataproc refuses to cancel what has just ended, so that refusal counts as
   * transient: the engine reads again, and sees the end.
   */
  CompletableFuture<?> cancel(Gate gate, Quota quota, GoogleRequest request) {
    return change(gate, quota, request)
        .exceptionally(
            CloudException.on(
                Kind.INVALID,
                refusal -> {
                  throw isWrongState(refusal)
                      ? new CloudException(Kind.TRANSIENT, refusal.getMessage())
                      : refusal;
                }));
  }

  static boolean isWrongState(CloudException refusal) {
    return refusal.reason().equals("FAILED_PRECONDITION");
  }

  String describe(String noun, String id) {
    return "Dataproc " + noun + " " + id + " (" + pins.place() + ")";
  }

  /** One sentence on where something stands, with the cloud's own reason if it gave one. */
  String report(String noun, String id, String state, String reason) {
    return describe(noun, id) + " is in state " + state + because(reason);
  }

  /** Keeps waiting, and shows the cloud's own remark or that the state is new to us. */
  static Decision pending(String state, boolean known, String remark) {
    if (!known) {
      return Decision.pending(state, "This state is not known to end the wait");
    }
    return Decision.pending(state, remark.isBlank() ? null : Text.reason(remark));
  }

  /** Ends a sentence, with the cloud's reason if it gave one. */
  static String because(String reason) {
    return reason.isBlank() ? "." : ": " + Text.reason(reason);
  }

  String link(String page) {
    return "https://console.cloud.google.com/dataproc/"
        + page
        + "?region="
        + pins.region()
        + "&project="
        + Http.encode(pins.project());
  }

  /** Whether a job or a cluster shows its earlier states, and all are among {@code states}. */
  static boolean wasOnlyIn(Set<String> states, JsonNode resource) {
    JsonNode history = resource.path("statusHistory");
    return !history.isEmpty()
        && history.valueStream().allMatch(status -> states.contains(status.path("state").asText()));
  }

  /** Text that every good reply has. */
  static String required(JsonNode value) {
    if (value.asText("").isEmpty()) {
      throw GoogleJson.garbled();
    }
    return value.asText();
  }

  private Quota.Bucket bucket(Quota quota) {
    return quota.of(pins.project() + "/" + pins.region());
  }

  record Page(
      @JsonAlias({"jobs", "clusters", "batches", "operations"}) List<JsonNode> items,
      @Nullable String nextPageToken)
      implements Paged {
    Page {
      items = requireNonNullElse(items, List.of());
    }
  }
}
