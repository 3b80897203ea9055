package io.triggerd.serialization;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A registered trigger as callers see it. Secret-looking args are masked, and a listing leaves out
 * {@code args} and {@code context}.
 *
 * @param job the id of the cloud resource that it waits on
 * @param stopOnCancel whether a cancel stops the job unless it says otherwise
 * @param archivedAt only for a trigger that was read from the archive
 * @param warning only in the answer to a cancel that did not stop the job, or to a retry that
 *     follows a job in place of launching one
 * @param existing only in the answer to a registration or a retry: whether it made nothing new
 * @param ignored the fields of that registration that differ from the existing trigger's
 */
public record Trigger(
    UUID id,
    TriggerState state,
    String type,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable JsonNode args,
    @Nullable String key,
    @Nullable String queue,
    @Nullable Duration timeout,
    Map<String, String> labels,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable JsonNode context,
    Map<String, String> properties,
    @Nullable String job,
    @Nullable String connection,
    boolean stopOnCancel,
    Instant createdAt,
    Actor registeredBy,
    @Nullable Actor cancelledBy,
    @Nullable UUID retryOf,
    @Nullable UUID retriedAs,
    Observed observed,
    @Nullable TriggerEvent event,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant archivedAt,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String warning,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean existing,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignored) {

  public Trigger {
    ignored = requireNonNullElse(ignored, List.of());
  }

  public Trigger withWarning(@Nullable String text) {
    return withRemarks(text, existing, ignored);
  }

  public Trigger asExisting(List<String> ignoredFields) {
    return withRemarks(warning, true, ignoredFields);
  }

  private Trigger withRemarks(@Nullable String warning, boolean existing, List<String> ignored) {
    return new Trigger(
        id,
        state,
        type,
        args,
        key,
        queue,
        timeout,
        labels,
        context,
        properties,
        job,
        connection,
        stopOnCancel,
        createdAt,
        registeredBy,
        cancelledBy,
        retryOf,
        retriedAs,
        observed,
        event,
        archivedAt,
        warning,
        existing,
        ignored);
  }
}
