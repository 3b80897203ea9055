package io.triggerd.google;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.CloudException;
import io.triggerd.api.CloudException.Kind;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The metadata server is played by a function here; no socket is opened. */
class MachineAccountTest {

  private static final GoogleArgs DEFAULTS =
      new GoogleArgs(null, GoogleArgs.DEFAULT_CONNECTION, null);
  private final TestHost host = new TestHost();

  @BeforeEach
  void allowTheSearch() {
    host.environment.put("NO_GCE_CHECK", "false");
  }

  @Test
  void givesItsTokenAndItsProject() {
    host.transport =
        request -> {
          String path = request.uri().getPath();
          String body =
              path.endsWith("/project-id")
                  ? "acme"
                  : path.endsWith("/token")
                      ? "{\"access_token\": \"t\", \"expires_in\": 3600}"
                      : "{}";
          return completedFuture(TestHost.reply(200, body));
        };
    GooglePins pins = host.client.pin(DEFAULTS);
    read(pins).join();

    assertThat(pins.project()).isEqualTo("acme");
    assertThat(host.sent.get(host.sent.size() - 1).headers())
        .containsEntry("Authorization", "Bearer t");
  }

  @Test
  void isDeniedOffGoogleCloud() {
    host.transport =
        request -> failedFuture(new CloudException(Kind.TRANSIENT, "unknown host").asUnsent());
    assertThatThrownBy(() -> host.client.pin(DEFAULTS))
        .hasMessageStartingWith("project_id: is required");

    CloudException denial =
        TestHost.failure(
            read(host.client.pin(new GoogleArgs("acme", GoogleArgs.DEFAULT_CONNECTION, null))));
    assertThat(denial.kind()).isEqualTo(Kind.DENIED);
    assertThat(denial.fix()).isEqualTo("gcloud auth application-default login");
  }

  private CompletableFuture<ObjectNode> read(GooglePins pins) {
    return host.client.read(
        pins,
        TestHost.GATE,
        TestHost.BUCKET,
        GoogleRequest.get("api.invalid", "/x"),
        ObjectNode.class);
  }
}
