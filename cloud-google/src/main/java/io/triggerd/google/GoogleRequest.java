package io.triggerd.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.Http;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Text;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call to a Google API, before credentials and the connection's endpoint are applied.
 *
 * @param target the path and query, already encoded
 * @param role the predefined role that allows the call, for the fix of a denial
 */
public record GoogleRequest(
    String method,
    String host,
    String target,
    Map<String, String> headers,
    @Nullable JsonNode body,
    @Nullable Role role) {

  /** Starts a request. Each {@code {}} in {@code path} takes one value, as one encoded segment. */
  public static GoogleRequest of(String method, String host, String path, String... values) {
    StringBuilder target = new StringBuilder(160);
    int from = 0;
    for (String value : values) {
      if (value.isEmpty() || value.equals(".") || value.equals("..")) {
        throw new CloudException(
            CloudException.Kind.INVALID, Text.quote(value) + " cannot name a resource");
      }
      int slot = path.indexOf("{}", from);
      target.append(path, from, slot).append(Http.encode(value));
      from = slot + 2;
    }
    target.append(path, from, path.length()).append("?prettyPrint=false");
    return new GoogleRequest(method, host, target.toString(), Map.of(), null, null);
  }

  public static GoogleRequest get(String host, String path, String... values) {
    return of("GET", host, path, values);
  }

  public static GoogleRequest post(String host, String path, String... values) {
    return of("POST", host, path, values).body(Json.object());
  }

  /** Adds a query parameter, unless its value is null. */
  public GoogleRequest query(String name, @Nullable Object value) {
    return value == null
        ? this
        : new GoogleRequest(
            method,
            host,
            target + "&" + name + "=" + Http.encode(value.toString()),
            headers,
            body,
            role);
  }

  /** Asks for part of the reply. The mask of a list must keep {@code nextPageToken}. */
  public GoogleRequest fields(String mask) {
    return query("fields", mask);
  }

  public GoogleRequest header(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new GoogleRequest(method, host, target, more, body, role);
  }

  public GoogleRequest body(JsonNode body) {
    return new GoogleRequest(method, host, target, headers, body, role);
  }

  /** A body that is sent as it is, such as an object's content. */
  public GoogleRequest body(String contentType, byte[] content) {
    return header("Content-Type", contentType).body(BinaryNode.valueOf(content));
  }

  /** Names the role on the project that allows the call. */
  public GoogleRequest needs(String role) {
    return new GoogleRequest(method, host, target, headers, body, new Role(role, null));
  }

  /** Names the role on a Cloud Storage bucket that allows the call. */
  public GoogleRequest needsOnBucket(String bucket, String role) {
    return new GoogleRequest(method, host, target, headers, body, new Role(role, bucket));
  }

  /** The requests as a dry run shows them. */
  public static JsonNode preview(GoogleRequest... requests) {
    return Json.array().addAll(Stream.of(requests).map(GoogleRequest::shown).toList());
  }

  private ObjectNode shown() {
    ObjectNode shown = Json.object().put("method", method).put("url", "https://" + host + target);
    return body == null ? shown : shown.set("body", body);
  }

  /**
   * The bytes to send, to Google or to the connection's endpoint if it has one.
   *
   * @param chain with the connection, the identity that the request counts against
   */
  Http.Request toHttp(GoogleConnection connection, List<String> chain, BearerToken token) {
    String endpoint = connection.endpoint();
    Map<String, String> credentials = token.headers();
    Map<String, String> all = credentials;
    if (body != null || !headers.isEmpty()) {
      all = new HashMap<>(headers);
      all.putAll(credentials);
      if (body != null) {
        all.putIfAbsent("Content-Type", "application/json");
      }
    }
    URI uri = URI.create((endpoint == null ? "https://" + host : endpoint) + target);
    return new Http.Request(
        method, uri, all, bytes(), Http.Options.of(List.of(connection.id(), chain)));
  }

  private byte @Nullable [] bytes() {
    if (body instanceof BinaryNode content) {
      return content.binaryValue();
    }
    return body == null ? null : Json.bytes(body);
  }

  /** Leaves out the query and body, which may hold secrets. */
  @Override
  public String toString() {
    return method + " " + host + target.substring(0, target.indexOf('?'));
  }
}
