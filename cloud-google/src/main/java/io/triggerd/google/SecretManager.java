package io.triggerd.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triggerd.api.CloudException;
import io.triggerd.api.Host;
import io.triggerd.api.Http;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads secrets from Google's Secret Manager, at the endpoint of the connection that reads. */
record SecretManager(Host host, GoogleConnection reader) {
  static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,255}");

  private record Version(@Nullable Payload payload) {}

  @SuppressWarnings("ArrayRecordComponent") // Jackson decodes base64 into bytes.
  private record Payload(byte @Nullable [] data) {}

  /** The text of the secret's latest version, or empty if Google says that there is none. */
  CompletableFuture<Optional<String>> latest(BearerToken token, String project, String name) {
    GoogleRequest request =
        GoogleRequest.get(
            "secretmanager.googleapis.com",
            "/v1/projects/{}/secrets/{}/versions/latest:access",
            project,
            name);
    return host.http()
        .send(request.toHttp(reader, reader.chain(), token))
        .thenApply(reply -> read(reply, token, project, name));
  }

  private Optional<String> read(Http.Reply reply, BearerToken token, String project, String name) {
    if (reply.status() == 200) {
      Payload payload = GoogleJson.read(reply.body(), Version.class).payload();
      if (payload == null || payload.data() == null) {
        throw GoogleJson.garbled();
      }
      return Optional.of(new String(payload.data(), UTF_8));
    }
    String grant = GrantCommands.toReadSecret(project, name, token.account());
    CloudException refusal = GoogleErrors.classify(reply, host.clock().instant(), grant);
    // A proxy or a mistyped project gives a 404 too, but one that does not name the secret.
    if (reply.status() == 404 && refusal.getMessage().contains("/secrets/" + name)) {
      return Optional.empty();
    }
    throw refusal;
  }
}
