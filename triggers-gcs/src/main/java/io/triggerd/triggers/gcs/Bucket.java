package io.triggerd.triggers.gcs;

import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Quota;
import io.triggerd.google.GoogleClient;
import io.triggerd.google.GooglePins;
import io.triggerd.google.GoogleRequest;
import io.triggerd.google.Paged;
import io.triggerd.support.Paging;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** One bucket as one identity sees it. Objects are identified by their {@code gs://} URLs. */
record Bucket(GoogleClient google, GooglePins pins, String name) {
  /** A bucket starts with room for about 5,000 reads a second, which its other users need too. */
  static final Quota READS = new Quota("gcs.reads", 4_500, 500);

  private static final String HOST = "storage.googleapis.com";
  private static final String READER = "roles/storage.objectViewer";
  private static final String WRITER = "roles/storage.objectCreator";

  String url(String object) {
    return "gs://" + name + "/" + object;
  }

  String objectOf(String url) {
    return url.substring(url("").length());
  }

  <T> CompletableFuture<T> get(Gate gate, String url, String fields, Class<T> type) {
    GoogleRequest request =
        GoogleRequest.get(HOST, "/storage/v1/b/{}/o/{}", name, objectOf(url)).fields(fields);
    return google.read(pins, gate, READS.of(name), request.needsOnBucket(name, READER), type);
  }

  /**
   * Lists the objects that a query parameter selects. A page may be empty without being the last.
   */
  Paging.Reader<ObjectNames> names(Gate gate, String parameter, String value) {
    return list(
        gate,
        request -> request.query(parameter, value).fields("items/name,nextPageToken"),
        ObjectNames.class);
  }

  <P extends Paged> Paging.Reader<P> list(
      Gate gate, UnaryOperator<GoogleRequest> options, Class<P> type) {
    GoogleRequest request =
        GoogleRequest.get(HOST, "/storage/v1/b/{}/o", name).needsOnBucket(name, READER);
    return google.pages(pins, gate, READS.of(name), options.apply(request), type);
  }

  CompletableFuture<byte[]> download(Gate gate, String object) {
    GoogleRequest request =
        GoogleRequest.get(HOST, "/download/storage/v1/b/{}/o/{}", name, object)
            .query("alt", "media")
            .needsOnBucket(name, READER);
    return google.download(pins, gate, READS.of(name), request).thenApply(Http.Reply::body);
  }

  /** Succeeds only if the reply describes an object, so that a proxy's 200 does not count. */
  CompletableFuture<?> upload(Gate gate, String object, byte[] content) {
    GoogleRequest request =
        GoogleRequest.of("POST", HOST, "/upload/storage/v1/b/{}/o", name)
            .query("uploadType", "media")
            .query("name", object)
            .body("application/octet-stream", content)
            .needsOnBucket(name, WRITER);
    return google.change(pins, gate, READS.of(name), request, ObjectNames.Item.class);
  }
}
