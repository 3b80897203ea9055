package io.triggerd.triggers.dataproc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Decision;
import io.triggerd.api.Run;
import io.triggerd.support.LaunchMarker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** What makes a launch safe to repeat. */
final class Launches {
  /** The label on everything that an operator creates. Its value is the marker's name. */
  static final String LABEL = "triggerd";

  private Launches() {}

  static ObjectNode labelled(ObjectNode body, Run run) {
    ObjectNode copy = body.deepCopy();
    copy.withObjectProperty("labels").put(LABEL, LaunchMarker.of(run).name());
    return copy;
  }

  static boolean isOurs(JsonNode resource, Run run) {
    return resource.path("labels").path(LABEL).asText().equals(LaunchMarker.of(run).name());
  }

  /** Ends an act. A later step gives the verdict, so the message goes to the history. */
  static Decision accepted(String message) {
    return Decision.success("ACCEPTED", message, NullNode.instance).logging(List.of(message));
  }

  /**
   * Launches work under an id. Google does not say how long it remembers a request id, so "already
   * exists" counts as success when the label shows that an earlier attempt of ours is the cause.
   */
  static CompletableFuture<Decision> launch(
      Run run,
      String described,
      CompletableFuture<ObjectNode> sent,
      Supplier<CompletableFuture<ObjectNode>> existing) {
    Decision launched = accepted(described + " was accepted.");
    return orExisting(
        sent.thenApply(reply -> launched),
        existing,
        found -> {
          if (!isOurs(found, run)) {
            throw new CloudException(
                    Kind.CONFLICT, described + " already exists, and this trigger did not start it")
                .withFix("Choose another id, or leave it out");
          }
          return launched;
        });
  }

  /** Decides on what holds the name when a launch is refused with "already exists". */
  static CompletableFuture<Decision> orExisting(
      CompletableFuture<Decision> sent,
      Supplier<CompletableFuture<ObjectNode>> existing,
      Function<ObjectNode, Decision> decide) {
    Function<CloudException, Decision> gone =
        e -> Decision.pending("WAITING", "The name was in use a moment ago");
    return sent.exceptionallyCompose(
        CloudException.on(
            Kind.CONFLICT,
            conflict ->
                existing
                    .get()
                    .thenApply(decide)
                    .exceptionally(CloudException.on(Kind.NOT_FOUND, gone))));
  }
}
