package io.triggerd.triggers.dataproc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Quota;
import io.triggerd.api.Source;
import io.triggerd.google.GoogleRequest;
import io.triggerd.google.Paged;
import io.triggerd.serialization.Text;
import io.triggerd.support.Paging;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of a job's driver output. Dataproc writes it to Cloud Storage in numbered parts, whose
 * names begin with the job's {@code driverOutputResourceUri} and a dot.
 */
record DriverOutput(Dataproc api) implements Source<String> {
  /** Far below Cloud Storage's 5,000 reads a second for a bucket. */
  static final Quota READS = new Quota("dataproc.driver_output", 100, 100);

  static final int TAIL_BYTES = 8 << 10;

  private static final String HOST = "storage.googleapis.com";
  private static final String ROLE = "roles/storage.objectViewer";
  private static final Pattern GS_URI = Pattern.compile("gs://([^/]+)/(.+)");

  record Part(String name, long size) {}

  record Parts(@Nullable List<Part> items, @Nullable String nextPageToken) implements Paged {}

  @Override
  public CompletableFuture<String> get(String uri, Gate gate) {
    Matcher place = GS_URI.matcher(uri);
    if (!place.matches()) {
      return failedFuture(new CloudException(Kind.INVALID, "It is not in Cloud Storage"));
    }
    String bucket = place.group(1);
    GoogleRequest list =
        GoogleRequest.get(HOST, "/storage/v1/b/{}/o", bucket)
            .query("prefix", place.group(2) + ".")
            .fields("items(name,size),nextPageToken")
            .needsOnBucket(bucket, ROLE);
    List<Part> lastTwo = new ArrayList<>();
    return Paging.forEach(
            api.client().pages(api.pins(), gate, READS.of(bucket), list, Parts.class),
            page -> {
              Stream.ofNullable(page.items())
                  .flatMap(List::stream)
                  .filter(part -> part.size() > 0)
                  .forEach(lastTwo::add);
              lastTwo.subList(0, Math.max(0, lastTwo.size() - 2)).clear();
              return page.next();
            })
        .thenCompose(done -> tail(bucket, lastTwo, gate));
  }

  @Override
  public String describe(String uri) {
    return "the driver output at " + uri;
  }

  /** The last part may hold a line or two, so the one before it fills the rest. */
  private CompletableFuture<String> tail(String bucket, List<Part> parts, Gate gate) {
    if (parts.isEmpty()) {
      throw new CloudException(Kind.NOT_FOUND, "The driver wrote nothing");
    }
    Part last = parts.get(parts.size() - 1);
    long rest = TAIL_BYTES - last.size();
    CompletableFuture<byte[]> before =
        rest > 0 && parts.size() > 1
            ? end(bucket, parts.get(parts.size() - 2), rest, gate)
            : completedFuture(new byte[0]);
    return before.thenCombine(end(bucket, last, TAIL_BYTES, gate), DriverOutput::text);
  }

  private CompletableFuture<byte[]> end(String bucket, Part part, long bytes, Gate gate) {
    GoogleRequest request =
        GoogleRequest.get(HOST, "/storage/v1/b/{}/o/{}", bucket, part.name())
            .query("alt", "media")
            .header("Range", "bytes=-" + bytes)
            .needsOnBucket(bucket, ROLE);
    return api.client()
        .download(api.pins(), gate, READS.of(bucket), request)
        .thenApply(Http.Reply::body)
        // Cloud Storage ignores the range of an object that it decompresses.
        .thenApply(
            body -> Arrays.copyOfRange(body, (int) Math.max(0, body.length - bytes), body.length));
  }

  private static String text(byte[] first, byte[] second) {
    byte[] both = ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
    return new String(both, UTF_8).lines().map(Text::printable).collect(Collectors.joining("\n"));
  }
}
