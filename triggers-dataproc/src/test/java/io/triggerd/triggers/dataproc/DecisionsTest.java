package io.triggerd.triggers.dataproc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.dataproc.v1.Batch;
import com.google.cloud.dataproc.v1.ClusterStatus;
import com.google.cloud.dataproc.v1.JobStatus;
import io.triggerd.api.Decision;
import io.triggerd.api.Memo;
import io.triggerd.api.Run;
import io.triggerd.google.GooglePins;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionsTest {
  private static final Dataproc API =
      new Dataproc(
          null, new GooglePins("c", true, List.of(), List.of(), "acme", "us-central1"), null);

  private static final String JOBS =
      """
      STATE_UNSPECIFIED, unknown
      PENDING, wait
      SETUP_DONE, wait
      RUNNING, wait
      ATTEMPT_FAILURE, wait
      CANCEL_PENDING, wait
      CANCEL_STARTED, wait
      CANCELLED, FAILURE
      ERROR, FAILURE
      DONE, SUCCESS
      NEW_NEXT_YEAR, unknown
      """;

  private static final String BATCHES =
      """
      STATE_UNSPECIFIED, unknown
      PENDING, wait
      RUNNING, wait
      CANCELLING, wait
      CANCELLED, FAILURE
      FAILED, FAILURE
      SUCCEEDED, SUCCESS
      NEW_NEXT_YEAR, unknown
      """;

  /** The state, and what it means for a wait until RUNNING and for one until STOPPED. */
  private static final String CLUSTERS =
      """
      UNKNOWN, unknown, unknown
      SCHEDULED, wait, wait
      CREATING, wait, wait
      UPDATING, wait, wait
      REPAIRING, wait, wait
      STARTING, wait, wait
      STOPPING, wait, wait
      RUNNING, SUCCESS, FAILURE
      STOPPED, FAILURE, SUCCESS
      ERROR, FAILURE, FAILURE
      ERROR_DUE_TO_UPDATE, FAILURE, FAILURE
      DELETING, FAILURE, FAILURE
      NEW_NEXT_YEAR, unknown, unknown
      """;

  @ParameterizedTest
  @CsvSource(textBlock = JOBS)
  void aJob(String state, String expected) {
    Job job =
        Job.of(Rig.json("{'reference': {'jobId': 'j'}, 'status': {'state': '" + state + "'}}"));

    assertThat(meaning(new Jobs(API).decide(job))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(textBlock = BATCHES)
  void aBatch(String state, String expected) {
    assertThat(meaning(new Batches(API).decide(new Batches.Batch("b", state, "", "", true))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(textBlock = CLUSTERS)
  void aCluster(String state, String untilRunning, String untilStopped) {
    Clusters clusters = new Clusters(API);
    Cluster cluster =
        Cluster.of(
            Rig.json(
                "{'clusterName': 'c', 'clusterUuid': 'u', 'status': {'state': '" + state + "'}}"),
            true);
    Run run = new Run(UUID.randomUUID(), Instant.EPOCH, Memo.of(Deletion.TARGET, "u"), null);

    assertThat(meaning(clusters.decide(cluster, "RUNNING"))).isEqualTo(untilRunning);
    assertThat(meaning(clusters.decide(cluster, "STOPPED"))).isEqualTo(untilStopped);
    assertThat(
            new Deletion(clusters, "c", Rig.INTERVAL).awaitGone(run, false).decide().apply(cluster))
        .isInstanceOf(Decision.Pending.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'metadata': {'state': 'PENDING'} | wait
          'metadata': {'status': {'state': 'DONE'}} | wait
          'done': false | wait
          'done': true, 'response': {} | SUCCESS
          'done': true, 'error': {'message': 'Workflow failed'} | FAILURE
          'done': true, 'error': {'code': 13} | FAILURE
          'done': true, 'error': {'code': 1} | FAILURE
          """)
  void anOperation(String fields, String expected) {
    Operations.Operation operation =
        Operations.Operation.of(Rig.json("{'name': 'o', " + fields + "}"));

    assertThat(meaning(new Operations(API).decide(operation, false))).isEqualTo(expected);
  }

  @Test
  void theTablesHoldEveryStateOfGooglesEnums() {
    assertThat(firstColumn(JOBS)).containsAll(names(JobStatus.State.values()));
    assertThat(firstColumn(BATCHES)).containsAll(names(Batch.State.values()));
    assertThat(firstColumn(CLUSTERS)).containsAll(names(ClusterStatus.State.values()));
  }

  @ParameterizedTest
  @CsvSource({
    "europe-west1, europe-west1-dataproc.googleapis.com",
    "global, dataproc.googleapis.com"
  })
  void aRegionHasItsOwnHost(String region, String host) {
    Dataproc api =
        new Dataproc(null, new GooglePins("c", true, List.of(), List.of(), "acme", region), null);

    assertThat(api.request("GET", Dataproc.REGIONS, "jobs").host()).isEqualTo(host);
  }

  private static String meaning(Decision decision) {
    if (decision instanceof Decision.Pending pending) {
      return pending.note() == null ? "wait" : "unknown";
    }
    return ((Decision.Done) decision).verdict().outcome().name();
  }

  private static List<String> firstColumn(String table) {
    return table.lines().map(row -> row.split(",")[0]).toList();
  }

  private static List<String> names(Enum<?>[] states) {
    return Stream.of(states).map(Enum::name).filter(name -> !name.equals("UNRECOGNIZED")).toList();
  }
}
