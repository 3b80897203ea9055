package io.triggerd.simulator.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.serialization.Json;
import io.triggerd.simulator.ApiMethod;
import io.triggerd.simulator.Limit;
import io.triggerd.simulator.ObjectIndex;
import io.triggerd.simulator.Page;
import io.triggerd.simulator.Reply;
import io.triggerd.simulator.Request;
import io.triggerd.simulator.Service;
import io.triggerd.simulator.Vendor;
import io.triggerd.simulator.google.GoogleCloud;
import io.triggerd.simulator.google.GoogleErrors;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Buckets and objects. Permissions on every bucket are those on {@link GoogleCloud#PROJECT}. */
public final class Storage implements Service {
  private static final String OBJECTS = "/storage/v1/b/{bucket}/o";
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d{0,9})-(\\d{0,9})");
  private static final Limit READS =
      new Limit("storage.reads", 5_000, 5_000, request -> request.path("bucket"));

  private record Blob(
      String bucket, String name, byte[] content, Instant updated, long generation) {
    JsonNode toJson() {
      return Json.object()
          .put("kind", "storage#object")
          .put("bucket", bucket)
          .put("name", name)
          .put("generation", Long.toString(generation))
          .put("size", Integer.toString(content.length))
          .put("updated", updated.toString());
    }
  }

  private final GoogleCloud google;
  private final Map<String, NavigableMap<String, Blob>> buckets = new HashMap<>();
  private int pageCap = 1000;
  private int emptyPages;
  private long generation;

  public Storage(GoogleCloud google) {
    this.google = google;
  }

  public synchronized Storage addBucket(String bucket) {
    buckets.putIfAbsent(bucket, new TreeMap<>(ObjectIndex.ORDER));
    return this;
  }

  /** Writes an object now, and makes its bucket if need be. */
  public Storage put(String bucket, String name, String content) {
    return put(bucket, name, content.getBytes(UTF_8));
  }

  public synchronized Storage put(String bucket, String name, byte[] content) {
    Instant now = Instant.ofEpochMilli(google.simulator().now().toEpochMilli());
    addBucket(bucket).bucket(bucket).put(name, new Blob(bucket, name, content, now, ++generation));
    return this;
  }

  /** The most objects on one page: 1,000 unless set. */
  public synchronized Storage pageCap(int size) {
    pageCap = size;
    return this;
  }

  /** Opens every listing with pages that hold only a token, as a sparse glob's listing can. */
  public synchronized Storage emptyPages(int count) {
    emptyPages = count;
    return this;
  }

  @Override
  public Vendor vendor() {
    return google;
  }

  @Override
  public List<ApiMethod> methods() {
    return Stream.of(
            ApiMethod.rest("storage.objects.list", "GET " + OBJECTS, this::list),
            ApiMethod.rest("storage.objects.get", "GET " + OBJECTS + "/{object}", this::get),
            ApiMethod.rest(
                "storage.objects.get", "GET /download" + OBJECTS + "/{object}", this::get))
        .map(route -> route.limitedBy(READS))
        .toList();
  }

  private Reply get(Request request) {
    Blob blob = bucket(request, "storage.objects.get").get(request.path("object"));
    if (blob == null) {
      throw GoogleErrors.withReason(
          404,
          "notFound",
          "No such object: " + request.path("bucket") + "/" + request.path("object"));
    }
    return request.query("alt").equals("media")
        ? download(blob.content(), request.header("Range"))
        : Reply.json(blob.toJson());
  }

  private static Reply download(byte[] content, String header) {
    Matcher range = RANGE.matcher(header);
    if (!range.matches() || header.equals("bytes=-")) {
      return Reply.bytes(200, "application/octet-stream", content);
    }
    boolean suffix = range.group(1).isEmpty();
    int from =
        suffix
            ? Math.max(0, content.length - Integer.parseInt(range.group(2)))
            : Integer.parseInt(range.group(1));
    int to =
        suffix || range.group(2).isEmpty()
            ? content.length
            : Math.min(content.length, Integer.parseInt(range.group(2)) + 1);
    if (from >= to) {
      throw GoogleErrors.withReason(416, "requestedRangeNotSatisfiable", "The range is empty.");
    }
    return Reply.bytes(206, "application/octet-stream", Arrays.copyOfRange(content, from, to))
        .withHeader("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + content.length);
  }

  private Reply list(Request request) {
    NavigableMap<String, Blob> bucket = bucket(request, "storage.objects.list");
    String token = request.query("pageToken");
    if (token.matches("e*") && token.length() < emptyPages) {
      return Reply.json(
          Json.object().put("kind", "storage#objects").put("nextPageToken", token + "e"));
    }
    String end = request.query("endOffset");
    Predicate<String> glob = glob(request.query("matchGlob"));
    String start = request.query("startOffset");
    Stream<String> names =
        ObjectIndex.from(
                bucket.navigableKeySet(),
                request.query("prefix"),
                token.matches("e*") ? start : ObjectIndex.nameIn(token))
            .takeWhile(name -> end.isEmpty() || ObjectIndex.ORDER.compare(name, end) < 0)
            .filter(glob);
    ObjectIndex.Listed page =
        ObjectIndex.page(
            names,
            request.query("prefix"),
            request.query("delimiter"),
            Page.size(request.query("maxResults", 0), pageCap, pageCap));
    ObjectNode json = Json.object().put("kind", "storage#objects");
    page.objects()
        .forEach(
            name -> json.withArrayProperty("items").add(requireNonNull(bucket.get(name)).toJson()));
    page.folders().forEach(name -> json.withArrayProperty("prefixes").add(name));
    return Reply.json(
        page.nextToken() == null ? json : json.put("nextPageToken", page.nextToken()));
  }

  /** Uses Java's glob syntax, which is close to Google's but not the same. */
  private static Predicate<String> glob(String pattern) {
    if (pattern.isEmpty()) {
      return name -> true;
    }
    try {
      var matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern);
      return name -> matcher.matches(Path.of(name));
    } catch (IllegalArgumentException e) {
      throw GoogleErrors.withReason(400, "invalid", "The glob pattern is invalid.");
    }
  }

  private NavigableMap<String, Blob> bucket(Request request, String permission) {
    google.authorize(request, GoogleCloud.PROJECT, permission);
    return bucket(request.path("bucket"));
  }

  private NavigableMap<String, Blob> bucket(String name) {
    NavigableMap<String, Blob> bucket = buckets.get(name);
    if (bucket == null) {
      throw GoogleErrors.withReason(404, "notFound", "The specified bucket does not exist.");
    }
    return bucket;
  }
}
