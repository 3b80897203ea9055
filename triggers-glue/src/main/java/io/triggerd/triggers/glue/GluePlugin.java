package io.triggerd.triggers.glue;

import io.triggerd.api.Host;
import io.triggerd.api.Plugin;
import io.triggerd.api.Quota;
import io.triggerd.api.TriggerType;
import io.triggerd.aws.Aws;
import io.triggerd.aws.AwsPins;
import io.triggerd.support.ServiceTypes;
import java.util.List;

/** Glue's types. */
public final class GluePlugin implements Plugin {
  // Glue publishes no request rate, so these are our own. The engine backs off on a throttle.
  static final Quota READS = new Quota("glue.reads", 20, 50);
  static final Quota CHANGES = new Quota("glue.changes", 10, 20);

  /** CloudWatch's limit on GetLogEvents in the regions where it is lowest. */
  static final Quota LOG_READS = new Quota("glue.log_reads", 10, 10);

  private static final String AIRFLOW = "airflow.providers.amazon.aws.triggers.";

  @Override
  public List<TriggerType<?, ?>> types(Host host) {
    return new ServiceTypes<>(host, AwsPins.class, pins -> Glue.of(Aws.of(host), pins))
        .trigger(
            "glue.job_run",
            JobRunTrigger.class,
            "Waits for a run of a Glue job to end.",
            AIRFLOW + "glue.GlueJobCompleteTrigger")
        .trigger(
            "glue.crawler",
            CrawlerTrigger.class,
            "Waits for a crawler's crawl to end.",
            AIRFLOW + "glue_crawler.GlueCrawlerCompleteTrigger")
        .trigger(
            "glue.partition",
            PartitionTrigger.class,
            "Waits for a partition to appear in a table.",
            AIRFLOW + "glue.GlueCatalogPartitionTrigger")
        .trigger(
            "glue.table_changed", TableChangedTrigger.class, "Waits for a new version of a table.")
        .trigger(
            "glue.schema_version",
            SchemaVersionTrigger.class,
            "Waits for a schema version to be available.")
        .trigger(
            "glue.data_quality_evaluation",
            EvaluationTrigger.class,
            "Waits for a ruleset's evaluation run to end.",
            AIRFLOW + "glue.GlueDataQualityRuleSetEvaluationRunCompleteTrigger")
        .trigger(
            "glue.data_quality_recommendation",
            RecommendationTrigger.class,
            "Waits for a rule recommendation run to end.",
            AIRFLOW + "glue.GlueDataQualityRuleRecommendationRunCompleteTrigger")
        .operator("glue.start_job", StartJob.class, "Starts a run of a Glue job and waits for it.")
        .operator("glue.start_crawler", StartCrawler.class, "Starts a crawl and waits for it.")
        .operator(
            "glue.update_table",
            UpdateTable.class,
            "Replaces a table's definition, unless it has changed meanwhile.")
        .operator(
            "glue.add_partitions", AddPartitions.class, "Adds the partitions that a table lacks.")
        .operator(
            "glue.register_schema_version",
            RegisterSchemaVersion.class,
            "Registers a schema version and waits for its check.")
        .list();
  }

  @Override
  public List<Quota> quotas() {
    return List.of(READS, CHANGES, LOG_READS);
  }
}
