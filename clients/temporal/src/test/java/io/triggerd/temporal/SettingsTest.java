package io.triggerd.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.serialization.TriggerSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      TRIGGERD_URL | ' ' | TRIGGERD_URL: must be set
      TRIGGERD_URL | localhost:8080 | TRIGGERD_URL: must have the form
      TRIGGERD_URL | http://a b | TRIGGERD_URL: must have the form
      TRIGGERD_TOKEN | hunter 2 | TRIGGERD_TOKEN: must be printable ASCII
      TRIGGERD_CA_FILE | missing.pem | TRIGGERD_CA_FILE: must be the path of a file
      TEMPORAL_ADDRESS | https://127.0.0.1:7233 | TEMPORAL_ADDRESS: must have the form host:port
      TEMPORAL_API_KEY | hunter 2 | TEMPORAL_API_KEY: must be printable ASCII
      TEMPORAL_TLS | maybe | TEMPORAL_TLS: must be true or false
      TEMPORAL_TLS_CLIENT_KEY_PATH | pom.xml | must be set together
      TEMPORAL_TLS_SERVER_CA_CERT_PATH | pom.xml | the files must be PEM
      """)
  void aBadVariableIsNamed(String name, String value, String message) {
    Settings settings = with(name, value);

    assertThatThrownBy(
            () -> {
              settings.temporal();
              settings.triggerd();
            })
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter");
  }

  @Test
  void anApiKeyTurnsTlsOn() {
    assertThat(with("TEMPORAL_API_KEY", "key\r\n").temporal().getEnableHttps()).isTrue();
    assertThat(with("TEMPORAL_API_KEY", "").temporal().getEnableHttps()).isFalse();
  }

  @Test
  void eachTaskQueueHasAValidQueueOfItsOwn() {
    assertThat(
            Stream.of("a/b", "a_b", "é".repeat(500), "é".repeat(501))
                .map(name -> with("TEMPORAL_TASK_QUEUE", name).queue())
                .map(TriggerSpec::requireQueue))
        .doesNotHaveDuplicates();
  }

  private static Settings with(String name, String value) {
    Map<String, String> environment =
        new HashMap<>(Map.of("TRIGGERD_URL", "http://127.0.0.1:1", "TRIGGERD_TOKEN", "token"));
    environment.put(name, value);
    return new Settings(environment);
  }
}
