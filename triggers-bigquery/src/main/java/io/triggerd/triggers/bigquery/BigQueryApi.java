package io.triggerd.triggers.bigquery;

import io.triggerd.api.Gate;
import io.triggerd.api.Quota;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** BigQuery as one identity sees it in one project. */
record BigQueryApi(GoogleClient google, GooglePins pins) {
  /** Google allows a user 1,000 a second; the burst is taken out of that. */
  static final Quota JOB_READS = new Quota("bigquery.job_reads", 900, 100);

  /** Google allows a user 100 a second of each other method that is used here. */
  static final Quota REQUESTS = new Quota("bigquery.requests", 90, 10);

  static final int PAGE_SIZE = 1000;

  private static final String HOST = "bigquery.googleapis.com";

  String project() {
    return pins.project();
  }

  /** A request for a path below the project. */
  GoogleRequest request(String httpMethod, String path, String... values) {
    String[] segments =
        Stream.concat(Stream.of(project()), Stream.of(values)).toArray(String[]::new);
    return GoogleRequest.of(httpMethod, HOST, "/bigquery/v2/projects/{}" + path, segments);
  }

  /**
   * @param method the API's name for the call, by which its quota is counted
   */
  <T> CompletableFuture<T> read(Gate gate, String method, GoogleRequest request, Class<T> type) {
    return google.read(pins, gate, bucket(method), request, type);
  }

  <T> CompletableFuture<T> change(Gate gate, String method, GoogleRequest request, Class<T> type) {
    return google.change(pins, gate, bucket(method), request, type);
  }

  private Quota.Bucket bucket(String method) {
    String user = pins.user();
    return method.equals("jobs.get") ? JOB_READS.of(user) : REQUESTS.of(user + "/" + method);
  }
}
