package io.triggerd.triggers.glue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triggerd.api.Http;
import io.triggerd.serialization.TriggerSpec;
import io.triggerd.simulator.Timeline;
import io.triggerd.simulator.glue.GlueRun;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostTest {
  private static final int INTERVALS = 5;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      job_run                 | 'job_name': 'etl', 'run_id': 'n%d'
      crawler                 | 'crawler_name': 'n%d'
      partition               | 'table_name': 'lake.n0', 'values': 'n%d'
      data_quality_evaluation | 'evaluation_run_id': 'n%d'
      table_changed           | 'table_name': 'lake.n%d'
      """)
  void aHundredWaitsCostAtMostFiveRequestsAnInterval(String type, String args) {
    try (GlueAccount account = new GlueAccount()) {
      account.setup.setting("extra_polls.quota_share", "0%");
      account.engine.restart();
      List<TriggerSpec> specs = new ArrayList<>();
      List<Runnable> endings = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        endings.add(begin(account, "n" + i));
        specs.add(
            TriggerSpec.of(
                "glue." + type,
                GlueAccount.json("{'waiter_delay': 60, " + args.formatted(i) + "}")));
      }
      List<UUID> ids = account.engine.registerAll(specs);
      account.pass(120);
      account.simulator.calls().clear();
      account.pass(60 * INTERVALS);
      assertThat(account.simulator.calls().count("*")).isBetween((long) INTERVALS, 5L * INTERVALS);

      endings.forEach(Runnable::run);
      account.pass(61);
      assertThat(ids).extracting(account::status).containsOnly("SUCCESS");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          job_run | 'job_name': 'etl', 'run_id': 'n%d' | GetJobRuns
          crawler | 'crawler_name': 'n%d'              | BatchGetCrawlers
          data_quality_evaluation | 'evaluation_run_id': 'n%d' | BatchGetDataQualityRulesetEvaluationRun
          """)
  void whatASharedReadShowsWithoutItsStateIsReadByItself(String type, String args, String call) {
    try (GlueAccount account = new GlueAccount()) {
      account.setup.http(real -> request -> real.send(request).thenApply(CostTest::listNoStates));
      account.engine.restart();
      List<UUID> ids = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        begin(account, "n" + i);
        ids.add(
            account.register("glue." + type, "{'waiter_delay': 60, " + args.formatted(i) + "}"));
      }
      account.pass(130);

      assertThat(account.simulator.calls().count("glue." + call)).isPositive();
      assertThat(ids).extracting(account::status).containsOnly("WAITING RUNNING");
    }
  }

  private static Http.Reply listNoStates(Http.Reply reply) {
    String body = reply.text();
    return body.contains("Runs\"") || body.contains("\"Crawlers\"")
        ? new Http.Reply(
            200, reply.headers(), body.replaceAll("State|Status", "Other").getBytes(UTF_8))
        : reply;
  }

  /** Begins one of everything, and returns what ends it. */
  private static Runnable begin(GlueAccount account, String name) {
    String table = "{\"Name\": \"" + name + "\"}";
    GlueRun run = account.glue.job("etl").addRun(name);
    List<Timeline<String>> others =
        List.of(account.glue.crawler(name).crawl(), account.glue.qualityRun(name));
    account.glue.catalog().put("lake", table);
    return () -> {
      run.set("SUCCEEDED");
      others.forEach(other -> other.set("SUCCEEDED"));
      account.glue.catalog().put("lake", table).addPartition("lake", "n0", name);
    };
  }
}
