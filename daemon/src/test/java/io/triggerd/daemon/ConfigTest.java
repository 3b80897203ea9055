package io.triggerd.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.api.Quota;
import io.triggerd.daemon.archive.Destination;
import io.triggerd.daemon.connections.ConnectionRegistry;
import io.triggerd.daemon.connections.ConnectionSettings;
import io.triggerd.daemon.http.Listener;
import io.triggerd.daemon.teams.Namespaces;
import io.triggerd.daemon.webhook.Receiver;
import io.triggerd.runtime.Tuning;
import io.triggerd.runtime.lifecycle.Policy;
import io.triggerd.serialization.Connections;
import io.triggerd.serialization.InvalidInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
  private static final String SECRET = "whsec_" + "c2VjcmV0".repeat(4);

  @TempDir Path home;

  private Config load(String file, Map<String, String> environment, Map<String, String> flags)
      throws IOException {
    Map<String, String> all = new HashMap<>(environment);
    all.put("HOME", home.toString());
    return Config.load(all, Files.writeString(home.resolve("t.properties"), file), flags);
  }

  private Config.Checked check(String file, Map<String, String> environment) throws IOException {
    Config config = load(file, environment, Map.of());
    config.connections(List::of);
    config.pluginsFolder();
    return config.check(List.of(Quota.perMinute("fake.reads", 600)));
  }

  private static Connections connections(Config config) {
    try (ConnectionRegistry registry = new ConnectionRegistry(InstantSource.system())) {
      registry.use(config.connections(List::of));
      return new Connections(registry);
    }
  }

  @Test
  void aFlagBeatsTheEnvironmentWhichBeatsTheFileWhichBeatsTheDefault() throws IOException {
    Map<String, String> environment = Map.of("TRIGGERD_PORT", "2", "TRIGGERD_CAPACITY", "20");
    Config.Checked checked =
        load("port=1\ncapacity=10\nretention=1h", environment, Map.of("port", "3"))
            .check(List.of());

    assertThat(checked.listener().port()).isEqualTo(3);
    assertThat(checked.tuning().capacity()).isEqualTo(20);
    assertThat(checked.tuning().retention()).isEqualTo(Duration.ofHours(1));
    assertThat(checked.listener().host()).isEqualTo("127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFdata =\u00A0e/d\r\nport=1\r\n",
        "# a comment\n\n  data = e/d  \n\tport : 1\t",
        "data=\"e/d\"\rport='1'\r",
        "data=~/e/d\nport=1\nport=1\ndatabase="
      })
  void aFileMeansTheSameHoweverItWasSaved(String file) throws IOException {
    Config config = load(file, Map.of(), Map.of());

    assertThat(config.dataFolder().path()).isEqualTo(home.resolve("e/d"));
    assertThat(config.check(List.of()).listener().port()).isEqualTo(1);
    assertThat(config.database()).isEmpty();
  }

  @Test
  void anEmptyConnectionOrWebhookIsUnset() throws IOException {
    Config config =
        load(
            "connection.a=\nqueue.q.webhook.url=\nqueue.q.webhook.secret=",
            Map.of("TRIGGERD_QUEUE_R_WEBHOOK_URL", ""),
            Map.of());

    assertThat(connections(config).ids()).isEmpty();
    assertThat(config.check(List.of()).receivers()).isEmpty();
  }

  @Test
  void aFileThatIsMissingOrNotUtf8IsRefused() throws IOException {
    Path file = home.resolve("t.properties");
    assertThatThrownBy(() -> Config.load(Map.of(), file, Map.of()))
        .hasMessageContaining("does not exist");
    Files.writeString(file, "port=1", StandardCharsets.UTF_16);
    assertThatThrownBy(
            () -> Config.load(Map.of("TRIGGERD_CONFIG", file.toString()), null, Map.of()))
        .hasMessageContaining("save it as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          errors.grase=1m                     | t.properties: errors.grase: is not a setting; did you mean 'errors.grace'?
          queue.q.webhok.url=x                | did you mean 'queue.q.webhook.url'?
          namespace.a.capasity=1              | did you mean 'namespace.a.capacity'?
          quota.fake.read=1/s                 | did you mean 'quota.fake.reads'?
          quota.fake.reads=fast               | quota.fake.reads: must be a rate
          port=eighty                         | t.properties: port: must be a number up to 65535
          port=1;port=2                       | port: is set twice
          data=/x # the disk                  | data: has a # in its value
          data=C:\\users                      | write each backslash twice
          retention=soon                      | retention: 'soon' is not a duration
          plugins=nowhere                     | nowhere is not a folder
          connections.dir=nowhere             | nowhere is not a folder
          namespace.A.capacity=1              | 'A' is not a namespace's name
          namespace.a.errors.mode=lax         | t.properties: namespace.a.errors.mode: 'lax' is not known
          connection.c={;"password": "hush"}  | keep JSON on one line
          connection.a=b://;connection.A=c:// | connection.A: is set twice; ids ignore case
          queue.q.webhook.url=http://h/hush   | queue.q.webhook.secret: must be whsec_
          queue.q.webhook.url=ftp://u:hush@h  | queue.q.webhook.url: must be an http:// or https:// URL
          host=0.0.0.0                        | set tls.certificate and tls.key, or allow_plain_http=true
          tls.certificate=t.properties        | tls.key: is required too
          """)
  void aBadSettingGetsOneLineThatNamesItAndHoldsNoSecret(String file, String message) {
    assertThatThrownBy(() -> check(file.replace(';', '\n'), Map.of()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContainingAny("\n", "hush");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          TRIGGERD_ERROR_GRACE         | 1m   | is not a setting; did you mean 'TRIGGERD_ERRORS_GRACE'?
          TRIGGERD_TOKN                | x    | is not a setting; did you mean 'TRIGGERD_TOKEN'?
          TRIGGERD_QUEUE_Q_WEBHOOK_URI | x    | is not a setting; did you mean 'TRIGGERD_QUEUE_Q_WEBHOOK_URL'?
          TRIGGERD_CAPACITY            | lots | must be a whole number above 0, not 'lots'
          TRIGGERD_CONNECTIONS_BACKEND | vault | 'vault' is not a known backend
          TRIGGERD_CONNECTIONS_REFRESH | 0    | must be at least 1s
          TRIGGERD_CONNECTIONS_BACKEND_KWARGS | {} | has no effect without connections.backend
          """)
  void aBadVariableIsNamedAsItWasWritten(String name, String value, String message) {
    assertThatThrownBy(() -> check("", Map.of(name, value)))
        .hasMessageStartingWith(name + ": " + message);
  }

  @Test
  void variablesOfCommandsAndOfKubernetesServicesAreNotSettings() throws IOException {
    Map<String, String> environment =
        Map.of(
            "TRIGGERD_URL", "http://triggerd:8790",
            "TRIGGERD_JAVA_OPTS", "-Xmx1g",
            "TRIGGERD_PORT", "tcp://10.0.0.11:80",
            "TRIGGERD_PORT_80_TCP", "tcp://10.0.0.11:80",
            "TRIGGERD_PORT_80_TCP_ADDR", "10.0.0.11",
            "TRIGGERD_SERVICE_HOST", "10.0.0.11",
            "TRIGGERD_SERVICE_PORT_HTTP", "80",
            "TRIGGERD_POSTGRES_PORT", "tcp://10.0.0.12:5432",
            "TRIGGERD_POSTGRES_SERVICE_PORT", "5432");

    assertThat(check("", environment).listener().port()).isEqualTo(8790);
  }

  @Test
  void aVariableJoinsTheQueueOfTheFileWhoseNameItCannotSpell() throws IOException {
    Map<String, String> environment = Map.of("TRIGGERD_QUEUE_MY_QUEUE_EU_WEBHOOK_SECRET", SECRET);

    assertThat(
            check("queue.My-Queue.eu.webhook.url=https://receiver.invalid/", environment)
                .receivers())
        .hasSize(1);
  }

  @Test
  void airflowsVariableReplacesTheFilesConnection() throws IOException {
    Connections connections =
        connections(
            load(
                "connection.A=http://file\nconnection.b={\"host\": \"b #1\"}",
                Map.of("AIRFLOW_CONN_A", "http://variable"),
                Map.of()));

    assertThat(connections.ids()).containsExactly("a", "b");
    assertThat(connections.find("a").orElseThrow().host()).isEqualTo("variable");
    assertThat(connections.find("b").orElseThrow().host()).isEqualTo("b #1");
  }

  @Test
  void aMalformedConnectionFailsOnlyWhenItIsUsed() throws IOException {
    Connections connections =
        connections(
            load(
                "connection.a=http://file\nconnection.b=hush\nconnection.c=http://good",
                Map.of("AIRFLOW_CONN_A", "{"),
                Map.of()));

    assertThat(connections.require("arg", "c").host()).isEqualTo("good");
    assertThatThrownBy(() -> connections.require("arg", "a"))
        .hasMessageStartingWith("arg: connection 'a' is malformed: it is not valid JSON");
    assertThatThrownBy(() -> connections.find("b"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageNotContainingAny("hush", home.toString());
  }

  @Test
  void plainHttpBeyondLoopbackTakesTheSettingAndALongToken() throws IOException {
    Listener listener = check("host=0.0.0.0\nallow_plain_http=true", Map.of()).listener();

    assertThat(listener.address().isAnyLocalAddress()).isTrue();
    assertThatThrownBy(() -> listener.requireStrongEnough("short"))
        .hasMessageContaining("at least 16 characters");
  }

  @Test
  void everySettingIsInTheManual() throws IOException {
    Stream<String> groups =
        Stream.of(Namespaces.SETTINGS, Receiver.SETTINGS)
            .flatMap(
                group ->
                    group.suffixes().stream()
                        .filter(suffix -> !Policy.KEYS.contains(suffix))
                        .map(suffix -> group.key("<name>", suffix)));

    assertThat(Files.readString(Path.of("../docs/settings.md")))
        .contains(
            Stream.concat(
                    groups,
                    Stream.of(
                            Config.KEYS,
                            Destination.KEYS,
                            ConnectionSettings.KEYS,
                            Listener.KEYS,
                            Tuning.keys(List.of()))
                        .flatMap(Set::stream))
                .map(key -> "`" + key + "`")
                .toList());
  }
}
