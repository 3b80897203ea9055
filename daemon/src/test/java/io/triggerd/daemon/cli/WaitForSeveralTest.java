package io.triggerd.daemon.cli;

import static io.triggerd.daemon.TestDaemon.Shared.DAEMON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triggerd.client.GroupResult;
import io.triggerd.client.TriggerFilter;
import io.triggerd.client.TriggerdClient;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code triggerd wait} and the Java client, each test in a namespace of its own. */
class WaitForSeveralTest {
  private Shell shell;
  private TriggerdClient client;

  @BeforeEach
  void chooseNamespace(@TempDir Path home) {
    String namespace = "n" + UUID.randomUUID();
    shell =
        new Shell(home)
            .export("TRIGGERD_URL", DAEMON.daemon.uri().toString())
            .export("TRIGGERD_TOKEN", DAEMON.daemon.adminToken())
            .export("TRIGGERD_NAMESPACE", namespace);
    client =
        TriggerdClient.builder(DAEMON.daemon.uri(), DAEMON.daemon.adminToken())
            .namespace(namespace)
            .build();
  }

  private static TriggerSpec timer(String delta) {
    return TriggerSpec.of("time.after", Json.object().put("delta", delta)).withQueue(null);
  }

  /** A trigger that has this outcome already, or that is waiting. */
  private UUID trigger(String status) throws InterruptedException {
    TriggerSpec spec = timer(status.equals("success") ? "0s" : "1h");
    UUID id =
        client
            .register(spec.withTimeout(status.equals("timeout") ? Duration.ofMillis(1) : null))
            .id();
    if (status.equals("cancelled")) {
      client.cancel(id);
    }
    if (!status.equals("waiting")) {
      client.await(id);
    }
    return id;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wait       | success success           | 0 | All succeeded
          wait       | waiting success timeout   | 3 | 1 trigger left waiting
          wait       | cancelled timeout         | 4 | did not succeed
          wait --any | timeout waiting success   | 0 | succeeded first
          wait --any | cancelled timeout         | 3 | None succeeded (1 timeout, 1 cancelled)
          """)
  void theOrderOfFiringDecidesTheExitCode(String command, String statuses, int code, String note)
      throws InterruptedException {
    List<UUID> ids = new ArrayList<>();
    for (String status : statuses.split(" ")) {
      ids.add(0, trigger(status));
    }

    Shell.Result result = shell.run(command, ids.toArray());

    result.assertEnded(code, note);
    assertThat(result.out().lines().map(line -> line.split(" ")[0]))
        .containsExactly(statuses.replace("waiting ", "").split(" "));
    assertThat(shell.run("list --state waiting --json").json())
        .hasSize(statuses.contains("waiting") ? 1 : 0);
  }

  @Test
  void oneStatusLineFollowsThemUntilOneEnds() throws InterruptedException {
    UUID first = trigger("waiting");
    Shell.Job wait = shell.startOnTerminal("wait " + first + " " + trigger("waiting"));
    wait.awaitText("2 waiting");

    client.cancel(first);

    wait.result().assertEnded(4, first + " did not succeed (1 cancelled, 1 waiting)");
  }

  @Test
  void aFileLeavesWaitingOnlyWhatOthersCanRead() {
    String file =
        """
        - {type: time.after, args: {delta: 0}, context: quick}
        - {type: time.after, args: {delta: 1h}}
        - {type: time.after, args: {delta: 1h}, key: shared}
        """;

    Shell.Result result = shell.pipe(file, "wait - --any --json");

    assertThat(result.json().path("context").asText()).isEqualTo("quick");
    assertThat(result.err()).contains("Ended 1 other wait", "1 trigger left waiting");
    assertThat(shell.run("list --json").json().valueStream().map(t -> t.hasNonNull("cancelled_by")))
        .containsExactly(false, true, false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s\n%s\n",
        "\uFEFF# nightly\r\n%S # orders\r\n\r\n %s,\r\n",
        "%s, %s %1$s",
        "[\"%s\", \"%s\"]",
        "- %s\n- %s"
      })
  void idsComeFromAFileHoweverItIsWritten(String file) throws InterruptedException {
    assertThat(shell.pipe(file.formatted(trigger("success"), trigger("success")), "wait -").ok())
        .hasLineCount(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          wait ID 0190a1b2-0000-7000-8000-000000000001 |                        | no trigger 0190a1b2
          wait ID 0190a1b2-0000-7000                   |                        | is not a trigger's id
          wait 0190a1b2-0000-7000 ID                   |                        | is not a trigger's id
          wait ID ID delta=1                           |                        | KEY=VALUE: does not apply
          wait - --timeout 1h                          | ID                     | --timeout: does not apply
          wait -                                       | ID/orders              | line 2: 'orders' is not a trigger's id
          wait -                                       | - ID/- {type: time.at} | line 2: is not an id
          wait -                                       |                        | standard input: is empty
          wait -                                       | - {type: time.after, args: {delta: 1}}/- {type: time.at} | line 2: args.moment
          """)
  void badInputIsNamedAndNothingIsRegistered(String command, @Nullable String file, String message)
      throws InterruptedException {
    String id = trigger("waiting").toString();
    String input = file == null ? "" : file.replace("ID", id).replace('/', '\n');

    shell.pipe(input, command.replace("ID", id)).assertEnded(2, message);

    assertThat(shell.run("list --json").json()).hasSize(1);
  }

  @Test
  void aListingHasArgsAndPayloadsOnlyInFull() throws InterruptedException {
    Trigger fired = client.get(trigger("success"));

    assertThat(client.list(TriggerFilter.ALL.inFull(), 9, null).triggers()).containsExactly(fired);
    assertThat(client.list(TriggerFilter.ALL, 9, null).triggers()).doesNotContain(fired).hasSize(1);
  }

  @Test
  void theClientFindsIdsThatAreScatteredAmongOthers() throws InterruptedException {
    List<Trigger> all = client.registerAll(Collections.nCopies(200, timer("0s")));
    List<UUID> ids =
        IntStream.range(0, 200)
            .filter(i -> i % 37 == 0 || i > 150)
            .mapToObj(i -> all.get(i).id())
            .toList();

    GroupResult result = client.awaitAll(ids);

    assertThat(result.outcome()).isEqualTo(Outcome.SUCCESS);
    assertThat(result.events().keySet()).containsExactlyElementsOf(ids);
    assertThat(result.events().values()).allMatch(event -> event.payload() != null);
    assertThatThrownBy(() -> client.awaitAny(List.of())).hasMessageContaining("at least one");
  }
}
