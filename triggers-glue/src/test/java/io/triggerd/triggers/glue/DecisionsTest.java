package io.triggerd.triggers.glue;

import static io.triggerd.triggers.glue.GlueAccount.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triggerd.api.Decision;
import io.triggerd.api.Payloads;
import io.triggerd.aws.Aws;
import io.triggerd.aws.AwsPins;
import io.triggerd.serialization.InvalidInputException;
import io.triggerd.serialization.Json;
import io.triggerd.serialization.Outcome;
import io.triggerd.simulator.glue.SchemaRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.glue.model.Crawler;
import software.amazon.awssdk.services.glue.model.CrawlerState;
import software.amazon.awssdk.services.glue.model.JobRunState;
import software.amazon.awssdk.services.glue.model.LastCrawlStatus;
import software.amazon.awssdk.services.glue.model.SchemaVersionStatus;
import software.amazon.awssdk.services.glue.model.TaskStatusType;

/** Every state of the SDK's enums, and one that it does not know. */
class DecisionsTest {
  private static final GlueAccount ACCOUNT = new GlueAccount();
  private static final String AIRFLOW = "airflow.providers.amazon.aws.triggers.";

  @AfterAll
  static void close() {
    ACCOUNT.close();
  }

  @ParameterizedTest
  @EnumSource
  void jobRun(JobRunState state) {
    String name = state.name();
    ACCOUNT.glue.job(name).addRun("r").errorMessage("out of memory").set(name);
    String expected =
        switch (state) {
          case SUCCEEDED -> "SUCCESS";
          case FAILED, STOPPED, TIMEOUT, ERROR, EXPIRED -> "FAILURE";
          case STARTING, RUNNING, STOPPING, WAITING, UNKNOWN_TO_SDK_VERSION -> "WAITING " + name;
        };
    for (String verbose : List.of("false", "'True'")) {
      UUID id =
          ACCOUNT.register(
              AIRFLOW + "glue.GlueJobCompleteTrigger",
              "{'job_name': '%s', 'run_id': 'r', 'verbose': %s}".formatted(name, verbose));
      assertDecision(id, expected, "{'run_id': 'r', 'value': 'r'}");
      assertThat(ACCOUNT.engine.history(id).toString().contains("out of memory"))
          .isEqualTo(expected.equals("FAILURE"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void lastCrawl(LastCrawlStatus status) {
    ACCOUNT.glue.crawler(status.name()).crawl().set(status.name());
    UUID id =
        ACCOUNT.register(
            AIRFLOW + "glue_crawler.GlueCrawlerCompleteTrigger",
            "{'crawler_name': '" + status.name() + "'}");
    assertDecision(
        id,
        switch (status) {
          case SUCCEEDED -> "SUCCESS";
          case FAILED, CANCELLED -> "FAILURE";
          case UNKNOWN_TO_SDK_VERSION -> "WAITING READY";
        },
        "{'value': null}");
  }

  @ParameterizedTest
  @EnumSource
  void onlyAReadyCrawlerIsJudgedByItsLastCrawl(CrawlerState state) {
    Crawlers crawlers =
        new Crawlers(
            Glue.of(
                Aws.of(ACCOUNT.engine.host()),
                new AwsPins("c", true, null, List.of(), "us-east-1")));
    Crawler crawler =
        Crawler.builder()
            .state(state.name())
            .lastCrawl(last -> last.status(LastCrawlStatus.SUCCEEDED))
            .build();

    assertThat(new CrawlWait(crawlers, "c", null).task(Duration.ZERO).decide().apply(crawler))
        .isInstanceOf(state == CrawlerState.READY ? Decision.Done.class : Decision.Pending.class);
  }

  @ParameterizedTest
  @EnumSource
  void dataQualityRun(TaskStatusType state) {
    String name = state.name();
    ACCOUNT.glue.qualityRun(name).set(name);
    String expected =
        switch (state) {
          case SUCCEEDED -> "SUCCESS";
          case STOPPING, STOPPED, FAILED, TIMEOUT -> "FAILURE";
          case STARTING, RUNNING, UNKNOWN_TO_SDK_VERSION -> "WAITING " + name;
        };
    Map.of("SetEvaluation", "evaluation_run_id", "Recommendation", "recommendation_run_id")
        .forEach(
            (kind, key) -> {
              String args = "{'%s': '%s'}".formatted(key, name);
              assertDecision(
                  ACCOUNT.register(
                      AIRFLOW + "glue.GlueDataQualityRule" + kind + "RunCompleteTrigger", args),
                  expected,
                  args);
            });
  }

  @ParameterizedTest
  @EnumSource
  void schemaVersion(SchemaVersionStatus status) {
    SchemaRegistry.Version version = ACCOUNT.glue.schemas().register("r", status.name(), "{}");
    version.status().set(status.name());
    assertDecision(
        ACCOUNT.register("glue.schema_version", "{'schema_version_id': '" + version.id() + "'}"),
        switch (status) {
          case AVAILABLE -> "SUCCESS";
          case FAILURE, DELETING -> "FAILURE";
          case PENDING, UNKNOWN_TO_SDK_VERSION -> "WAITING " + status.name();
        },
        "{'schema_version_id': '" + version.id() + "', 'version_number': 1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      partition      | {'table_name': 't'}                                         | database_name
      partition      | {'table_name': 'a.b.c'}                                     | table_name
      partition      | {'table_name': 'a.b', 'values': ['1'], 'expression': 'x'}   | values
      schema_version | {'schema_name': 's'}                                        | schema_version_id
      start_job      | {'job_name': 'j', 'run_job_kwargs': {'Wokers': 2}}          | run_job_kwargs.Wokers
      start_job      | {'job_name': 'j', 'run_job_kwargs': {'JobName': 'k'}}       | run_job_kwargs
      update_table   | {'database_name': 'd', 'table_input': {}}                   | table_input.Name
      update_table   | {'database_name': 'd', 'table_input': {'Name': 't'}, 'update_table_kwargs': {'UpdateOpenTableFormatInput': {}}} | update_table_kwargs
      add_partitions | {'table_name': 'a.b', 'partitions': [{'values': ['1']}, {}]} | partitions[1].Values
      """)
  void badArgsAreRefusedByName(String type, String args, String field) {
    assertThatThrownBy(() -> ACCOUNT.register("glue." + type, args))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(field + ":");
  }

  private static void assertDecision(UUID id, String expected, String returned) {
    ACCOUNT.pass(1);
    assertThat(ACCOUNT.status(id)).isEqualTo(expected);
    ACCOUNT
        .engine
        .event(id)
        .ifPresent(
            event -> {
              ObjectNode payload =
                  event.outcome() == Outcome.SUCCESS
                      ? Json.object().put("status", "success")
                      : Payloads.error(event.message());
              assertThat(event.payload()).isEqualTo(payload.setAll((ObjectNode) json(returned)));
            });
    ACCOUNT.engine.cancel(id, false);
  }
}
