package io.triggerd.triggers.bigquery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.google.GoogleRequest;
import io.triggerd.google.Paged;
import io.triggerd.serialization.Json;
import io.triggerd.support.LaunchMarker;
import io.triggerd.support.Paging;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A project's jobs. One list spans all locations, so they are one source and share its reads. An id
 * is unique only within a location, so a watch's id is a {@link Key}.
 */
record JobSource(BigQueryApi api) implements Source<JobStatus> {
  private static final Duration STOP_PATIENCE = Duration.ofMinutes(5);

  /**
   * How far back a list goes. Without a bound, BigQuery searches six months of jobs. An older job
   * is still found, by a get.
   */
  private static final Duration LISTED_AGE = Duration.ofDays(1).plus(LaunchMarker.CLOCK_SKEW);

  /**
   * Written as "location.id", or as the id alone.
   *
   * @param location if null, BigQuery looks in the US and the EU
   */
  private record Key(@Nullable String location, String id) {
    /** Spells the location as BigQuery does: EU, but europe-west1. */
    static Key of(@Nullable String location, String id) {
      if (location == null) {
        return new Key(null, id);
      }
      return new Key(
          location.contains("-")
              ? location.toLowerCase(Locale.ROOT)
              : location.toUpperCase(Locale.ROOT),
          id);
    }

    static Key parse(String text) {
      int dot = text.indexOf('.');
      return new Key(dot < 0 ? null : text.substring(0, dot), text.substring(dot + 1));
    }

    @Override
    public String toString() {
      return location == null ? id : location + "." + id;
    }
  }

  record Reference(String jobId, @Nullable String location) {
    Reference {
      requireNonNull(jobId);
    }
  }

  record Job(JobStatus status) {
    Job {
      requireNonNull(status);
    }
  }

  record Listed(
      Reference jobReference, @Nullable String state, JobStatus.@Nullable Cause errorResult) {
    Listed {
      requireNonNull(jobReference);
    }
  }

  private record JobList(@Nullable List<Listed> jobs, @Nullable String nextPageToken)
      implements Paged {}

  /** Waits for a job's end. A stop cancels it. */
  Wait<JobStatus> await(@Nullable String location, String id, Duration interval) {
    Watch<JobStatus> watch = watch(Key.of(location, id).toString());
    // Only the last poll's decision needs the description, so the others do not build it.
    return Wait.on(
            watch, interval, status -> status.decide(id, status.ended() ? watch.describe() : id))
        .stoppedBy(
            new Stop<>(
                watch,
                JobStatus::shown,
                JobStatus::ended,
                (status, gate) -> cancel(Key.of(location, id), gate),
                STOP_PATIENCE));
  }

  @Override
  public CompletableFuture<JobStatus> get(String watchId, Gate gate) {
    Key key = Key.parse(watchId);
    GoogleRequest request =
        api.request("GET", "/jobs/{}", key.id())
            .query("location", key.location())
            .fields("status(state,errorResult(reason,message))")
            .needs("roles/bigquery.resourceViewer");
    return api.read(gate, "jobs.get", request, Job.class).thenApply(Job::status);
  }

  @Override
  public Listing<JobStatus> listing() {
    return (ids, token, gate) ->
        page(list().query("stateFilter", "pending").query("stateFilter", "running"), token, gate);
  }

  @Override
  public Listing<JobStatus> endedListing() {
    return (ids, token, gate) -> page(list().query("stateFilter", "done"), token, gate);
  }

  @Override
  public String job(String watchId) {
    return Key.parse(watchId).id();
  }

  @Override
  public String describe(String watchId) {
    Key key = Key.parse(watchId);
    String where =
        key.location() == null ? "no location given, so US or EU" : "location " + key.location();
    return "BigQuery job " + key.id() + " (project " + api.project() + ", " + where + ")";
  }

  @Override
  public @Nullable String link(String watchId) {
    Key key = Key.parse(watchId);
    return key.location() == null
        ? null
        : "https://console.cloud.google.com/bigquery?project=%s&j=bq:%s:%s&page=queryresults"
            .formatted(Http.encode(api.project()), key.location(), key.id());
  }

  private CompletableFuture<ObjectNode> cancel(Key key, Gate gate) {
    GoogleRequest request =
        api.request("POST", "/jobs/{}/cancel", key.id())
            .body(Json.object())
            .query("location", key.location())
            .fields("job/status/state")
            .needs("roles/bigquery.admin");
    return api.change(gate, "jobs.cancel", request, ObjectNode.class);
  }

  /** Lists the caller's own jobs, since those of others come redacted or not at all. */
  private GoogleRequest list() {
    return api.request("GET", "/jobs")
        .query("projection", "minimal")
        .query("maxResults", BigQueryApi.PAGE_SIZE)
        .fields(
            "jobs(jobReference(jobId,location),state,errorResult(reason,message)),nextPageToken");
  }

  /** Every page must repeat the first one's query, so our token is "minCreationTime:pageToken". */
  private CompletableFuture<Listing.Page<JobStatus>> page(
      GoogleRequest list, @Nullable String token, Gate gate) {
    String[] cursor =
        (token == null ? api.google().now().minus(LISTED_AGE).toEpochMilli() + ":" : token)
            .split(":", 2);
    GoogleRequest request =
        list.query("minCreationTime", cursor[0]).query("pageToken", Paging.token(cursor[1]));
    return api.read(gate, "jobs.list", request, JobList.class)
        .thenApply(
            page ->
                new Listing.Page<>(
                    statuses(page), page.next() == null ? null : cursor[0] + ":" + page.next()));
  }

  private static Map<String, JobStatus> statuses(JobList page) {
    Map<String, JobStatus> statuses = new HashMap<>();
    for (Listed job : requireNonNullElse(page.jobs(), List.<Listed>of())) {
      Key key = Key.of(job.jobReference().location(), job.jobReference().jobId());
      if (job.state() != null && key.location() != null) {
        JobStatus status = new JobStatus(job.state(), job.errorResult());
        statuses.put(key.toString(), status);
        if (key.location().equals("US") || key.location().equals("EU")) {
          statuses.put(key.id(), status);
        }
      }
    }
    return statuses;
  }
}
