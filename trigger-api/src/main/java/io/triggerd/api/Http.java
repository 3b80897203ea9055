package io.triggerd.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The daemon's HTTP client, with its proxy, trusted certificates and limits. It never retries, and
 * follows a redirect only when the request says so. Unless a request has its own {@code
 * Accept-Encoding} or a {@code Range}, the client asks for gzip and decompresses the reply.
 */
public interface Http {
  /** A longer reply fails its request. On a small heap the limit is lower. */
  int MAX_REPLY_BYTES = 32 << 20;

  /**
   * A longer reply is delivered on a worker thread, one reply at a time. Parse it in a stage that
   * depends directly on {@link #send}: that keeps it off the event loop and bounds the memory.
   */
  int SMALL_REPLY_BYTES = 64 << 10;

  /**
   * Completes with any reply, whatever its status. Otherwise it fails with a {@link
   * CloudException}, marked {@linkplain CloudException#unsent() unsent} if no connection was made.
   */
  CompletableFuture<Reply> send(Request request);

  /**
   * Opens the connection that {@code request} will use, unless one is idle, and sends nothing. Call
   * it before {@link Gate#change}, so that the request leaves as soon as its intent is stored.
   */
  default CompletableFuture<?> connect(Request request) {
    return CompletableFuture.completedFuture(request);
  }

  /** Percent-encodes text for use as one path segment or query value. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  record Request(
      String method,
      URI uri,
      Map<String, String> headers,
      byte @Nullable [] body,
      Options options) {
    public Request(String method, URI uri, Map<String, String> headers, byte @Nullable [] body) {
      this(method, uri, headers, body, Options.DEFAULT);
    }

    public static Request get(URI uri) {
      return new Request("GET", uri, Map.of(), null);
    }

    public Request with(Options options) {
      return new Request(method, uri, headers, body, options);
    }

    /** Leaves out the query, headers and body, which may hold secrets. */
    @Override
    public String toString() {
      return method + " " + Origin.of(uri).map(Origin::host).orElse("") + uri.getRawPath();
    }
  }

  /**
   * How a request is sent.
   *
   * @param identity who is asking, compared with {@code equals}. Connections and memory are divided
   *     between identities, so that one whose requests hang or flood delays no other.
   * @param bodyLimit how much of the reply's body is wanted. The rest is not downloaded.
   * @param redirects the encoded paths to which a redirect is followed, within the same origin. Any
   *     other redirect fails the request. If null, a redirect is a reply like any other.
   * @param proxies by scheme. If there are any, they replace the daemon's.
   * @param caBundle a PEM file whose certificates replace the daemon's trust
   */
  record Options(
      Object identity,
      int bodyLimit,
      @Nullable Predicate<String> redirects,
      Map<String, URI> proxies,
      @Nullable Path caBundle) {
    public static final Options DEFAULT = of("");

    public static Options of(Object identity) {
      return new Options(identity, Integer.MAX_VALUE, null, Map.of(), null);
    }

    public Options withBodyLimit(int bytes) {
      return new Options(identity, bytes, redirects, proxies, caBundle);
    }

    public Options withRedirects(Predicate<String> paths) {
      return new Options(identity, bodyLimit, paths, proxies, caBundle);
    }

    /** Both must come from a connection, never from a trigger's args. */
    public Options withNetwork(Map<String, URI> proxies, @Nullable Path caBundle) {
      return new Options(identity, bodyLimit, redirects, proxies, caBundle);
    }

    /** Leaves out the proxies, which may hold a password. */
    @Override
    public String toString() {
      return "options of " + identity;
    }
  }

  /** A reply, with its header names in lower case. */
  record Reply(int status, Map<String, String> headers, byte[] body) {
    public String text() {
      return new String(body, UTF_8);
    }

    /** The wait that a {@code Retry-After} header asks for, in either of its forms. */
    public @Nullable Duration retryAfter(Instant now) {
      String value = headers.getOrDefault("retry-after", "").strip();
      if (value.matches("\\d{1,9}")) {
        return Duration.ofSeconds(Long.parseLong(value));
      }
      try {
        return Duration.between(
            now, OffsetDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME));
      } catch (DateTimeParseException absentOrGarbled) {
        return null;
      }
    }
  }
}
