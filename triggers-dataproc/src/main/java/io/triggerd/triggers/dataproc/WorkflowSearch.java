package io.triggerd.triggers.dataproc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Run;
import io.triggerd.google.GoogleRequest;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.Paging;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for a workflow whose launch may or may not have arrived. */
record WorkflowSearch(Dataproc api) {
  private static final String INSTANCE_LABEL = "goog-dataproc-workflow-instance-id";

  /** How long after it was sent a request can still start a workflow. */
  private static final Duration WINDOW = Duration.ofMinutes(2);

  /** A stored template, and the values that it is run with. */
  record Template(String id, Map<String, String> parameters) {
    /** When an operation began, if it is a run of this template with these values. */
    private Optional<Instant> startOf(JsonNode operation) {
      JsonNode metadata = operation.path("metadata");
      boolean same =
          Names.last(metadata.path("template").asText()).equals(id)
              && parameters.entrySet().stream()
                  .allMatch(
                      given ->
                          metadata
                              .path("parameters")
                              .path(given.getKey())
                              .asText()
                              .equals(given.getValue()));
      return same && metadata.hasNonNull("startTime")
          ? Optional.of(Instant.parse(metadata.path("startTime").asText()))
          : Optional.empty();
    }
  }

  /**
   * An inline template's labels reach its clusters and jobs, whose own labels name the workflow.
   */
  CompletableFuture<Decision> byLabel(Run run, Gate gate) {
    String filter = "labels." + Launches.LABEL + " = " + LaunchMarker.of(run).name();
    Function<String, CompletableFuture<List<JsonNode>>> list =
        collection ->
            api.search(
                gate,
                api.list(Dataproc.REGIONS, collection, "labels").query("filter", filter),
                made -> Launches.isOurs(made, run) && made.path("labels").has(INSTANCE_LABEL));
    String parent =
        "projects/" + api.pins().project() + "/regions/" + api.pins().region() + "/operations/";
    return list.apply("clusters")
        .thenCombine(
            list.apply("jobs"),
            (clusters, jobs) ->
                decide(
                    Stream.concat(clusters.stream(), jobs.stream())
                        .map(made -> parent + made.path("labels").path(INSTANCE_LABEL).asText()),
                    "Found the workflow by its label."));
  }

  /** When the latest run of a template began, by Google's clock; the epoch if there is none. */
  CompletableFuture<Instant> lastStart(Template template, Gate gate) {
    AtomicReference<Instant> last = new AtomicReference<>(Instant.EPOCH);
    return Paging.forEach(
            api.pages(gate, workflows()),
            page -> {
              for (JsonNode operation : page.items()) {
                template
                    .startOf(operation)
                    .filter(requireNonNull(last.get())::isBefore)
                    .ifPresent(last::set);
              }
              return page.next();
            })
        .thenApply(done -> last.get());
  }

  /**
   * A stored template's run cannot carry a marker, so it is known by its template, values and time.
   * The allowance for clock skew would let in earlier runs, which {@code previous} keeps out.
   *
   * @param previous the {@link #lastStart} from before the launch was sent
   */
  CompletableFuture<Decision> byTemplate(
      Template template, Instant previous, Instant sentAt, Gate gate) {
    Instant earliest = Collections.max(List.of(previous, sentAt.minus(LaunchMarker.CLOCK_SKEW)));
    Instant latest = sentAt.plus(WINDOW).plus(LaunchMarker.CLOCK_SKEW);
    return api.search(
            gate,
            workflows(),
            operation ->
                template
                    .startOf(operation)
                    .filter(earliest::isBefore)
                    .filter(latest::isAfter)
                    .isPresent())
        .thenApply(
            operations ->
                decide(
                    operations.stream().map(operation -> operation.path("name").asText()),
                    "Found one workflow with this template and these parameters that began after ours was sent."));
  }

  private GoogleRequest workflows() {
    return api.list(Dataproc.REGIONS, "operations", "name,metadata")
        .query("filter", "operationType = WORKFLOW");
  }

  private static Decision decide(Stream<String> candidates, String how) {
    List<String> names = candidates.distinct().toList();
    if (names.size() > 1) {
      // A pending decision would end as "nothing was launched", and a retry would launch again.
      throw new CloudException(
          Kind.CONFLICT, names.size() + " workflows fit the request, and any of them may be ours");
    }
    return names.isEmpty()
        ? Decision.pending("UNCONFIRMED", "No such workflow has appeared")
        : Operations.begun(Operations.Name.parse(names.get(0)).toString(), how);
  }
}
