# promtool test rules alerts_test.yml. Each alert is first silent, and then fires.
rule_files: [alerts.yml]

tests:
  - name: The last node to go raises the alarm
    interval: 1m
    input_series:
      - {series: 'up{job="triggerd", instance="a"}', values: 0x30}
      - {series: 'up{job="triggerd", instance="b"}', values: 1x9 0x20}
    alert_rule_test:
      - {alertname: TriggerdDown, eval_time: 9m}
      - alertname: TriggerdDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No node of triggerd can be scraped

  - name: One node of two is a warning
    interval: 1m
    input_series:
      - {series: 'up{job="triggerd", instance="a"}', values: 0x30}
      - {series: 'up{job="triggerd", instance="b"}', values: 1x30}
    alert_rule_test:
      - {alertname: TriggerdNodeDown, eval_time: 5m}
      - alertname: TriggerdNodeDown
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, job: triggerd, instance: a}
            exp_annotations:
              summary: a cannot be scraped

  - name: A start is not an outage
    interval: 1m
    input_series:
      - {series: 'triggerd_ready{instance="a"}', values: 0 0 1 1 0x9}
    alert_rule_test:
      - {alertname: TriggerdNotReady, eval_time: 5m}
      - alertname: TriggerdNotReady
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: a is not ready; /health/ready says why

  - name: Polls turn late
    interval: 1m
    input_series:
      - {series: 'triggerd_poll_lateness_seconds_bucket{instance="a", le="30.0"}', values: 0+60x15 900x30}
      - {series: 'triggerd_poll_lateness_seconds_bucket{instance="a", le="120.0"}', values: 0+60x46}
      - {series: 'triggerd_poll_lateness_seconds_bucket{instance="a", le="+Inf"}', values: 0+60x46}
    alert_rule_test:
      - {alertname: TriggerdPollsLate, eval_time: 15m}
      - alertname: TriggerdPollsLate
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Polls on a begin over 30 s late

  - name: The loop falls behind
    interval: 1m
    input_series:
      - {series: 'triggerd_loop_lag_seconds_bucket{instance="a", le="0.25"}', values: 0+60x15 900x30}
      - {series: 'triggerd_loop_lag_seconds_bucket{instance="a", le="1.0"}', values: 0+60x46}
      - {series: 'triggerd_loop_lag_seconds_bucket{instance="a", le="+Inf"}', values: 0+60x46}
    alert_rule_test:
      - {alertname: TriggerdLoopLagging, eval_time: 15m}
      - alertname: TriggerdLoopLagging
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The event loop of a runs over 250 ms behind

  - name: Commits turn slow
    interval: 1m
    input_series:
      - {series: 'triggerd_commit_seconds_bucket{instance="a", le="1.0"}', values: 0+60x15 900x30}
      - {series: 'triggerd_commit_seconds_bucket{instance="a", le="5.0"}', values: 0+60x46}
      - {series: 'triggerd_commit_seconds_bucket{instance="a", le="+Inf"}', values: 0+60x46}
    alert_rule_test:
      - {alertname: TriggerdCommitsSlow, eval_time: 15m}
      - alertname: TriggerdCommitsSlow
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Commits on a take over a second

  - name: Denied calls count, and those that find nothing do not
    interval: 1m
    input_series:
      - {series: 'triggerd_cloud_calls_total{quota="glue", result="ok"}', values: 0+10x30}
      - {series: 'triggerd_cloud_calls_total{quota="glue", result="denied"}', values: 0+10x30}
      - {series: 'triggerd_cloud_calls_total{quota="gcs", result="not_found"}', values: 0+10x30}
    alert_rule_test:
      - {alertname: TriggerdCloudCallsFailing, eval_time: 5m}
      - alertname: TriggerdCloudCallsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, quota: glue}
            exp_annotations:
              summary: Over a quarter of the calls under glue fail

  - name: A quota stays nearly spent
    interval: 1m
    input_series:
      - {series: 'triggerd_quota_use{quota="glue"}', values: 0.9x30}
      - {series: 'triggerd_quota_use{quota="gcs"}', values: 0.5x30}
    alert_rule_test:
      - {alertname: TriggerdQuotaNearlySpent, eval_time: 10m}
      - alertname: TriggerdQuotaNearlySpent
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, quota: glue}
            exp_annotations:
              summary: A project or account uses over 85% of glue

  - name: One failed refresh is not an alert
    interval: 1m
    input_series:
      - {series: 'triggerd_token_refreshes_total{vendor="aws", result="failed"}', values: 0+5x30}
      - {series: 'triggerd_token_refreshes_total{vendor="google", result="failed"}', values: 0 1x30}
    alert_rule_test:
      - {alertname: TriggerdTokenRefreshFailing, eval_time: 5m}
      - alertname: TriggerdTokenRefreshFailing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, vendor: aws}
            exp_annotations:
              summary: Credentials for aws keep failing to refresh

  - name: An error counts, and a failed job does not
    interval: 1m
    input_series:
      - {series: 'triggerd_events_total{type="glue.job_run", outcome="failure"}', values: 0+1x30}
      - {series: 'triggerd_events_total{type="glue.job_run", outcome="error"}', values: 0x9 1x20}
    alert_rule_test:
      - {alertname: TriggerdTriggersEndingInError, eval_time: 9m}
      - alertname: TriggerdTriggersEndingInError
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, type: glue.job_run}
            exp_annotations:
              summary: Triggers of glue.job_run ended without learning their job's result

  - name: Two nodes report one neglected queue
    interval: 1m
    input_series:
      - {series: 'triggerd_queue_oldest_seconds{instance="a", namespace="default", queue="airflow"}', values: 0+60x30}
      - {series: 'triggerd_queue_oldest_seconds{instance="b", namespace="default", queue="airflow"}', values: 0+60x30}
    alert_rule_test:
      - {alertname: TriggerdEventsUnacknowledged, eval_time: 15m}
      - alertname: TriggerdEventsUnacknowledged
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: default, queue: airflow}
            exp_annotations:
              summary: An event in default/airflow has waited over 15 minutes

  - name: The nodes' triggers add up, and their backlogs do not
    interval: 1m
    input_series:
      - {series: 'triggerd_triggers{instance="a"}', values: 20x9 30x20}
      - {series: 'triggerd_triggers{instance="b"}', values: 20x9 30x20}
      - {series: 'triggerd_backlog{instance="a"}', values: 30x30}
      - {series: 'triggerd_backlog{instance="b"}', values: 30x30}
      - {series: 'triggerd_capacity{instance="a"}', values: 100x30}
      - {series: 'triggerd_capacity{instance="b"}', values: 100x30}
    alert_rule_test:
      - {alertname: TriggerdNearCapacity, eval_time: 9m}
      - alertname: TriggerdNearCapacity
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 80% of the capacity is used, and registrations are refused at 100%

  - name: The heap fills, and then triggers stay unloaded
    interval: 1m
    input_series:
      - {series: 'triggerd_memory_used_bytes{instance="a"}', values: 50x9 90x20}
      - {series: 'triggerd_memory_limit_bytes{instance="a"}', values: 100x30}
      - {series: 'triggerd_unloaded{instance="a"}', values: 0x19 5x10}
    alert_rule_test:
      - {alertname: TriggerdMemoryNearlyFull, eval_time: 9m}
      - {alertname: TriggerdTriggersUnloaded, eval_time: 19m}
      - alertname: TriggerdMemoryNearlyFull
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Triggers take over 75% of the memory that they may
      - alertname: TriggerdTriggersUnloaded
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Stored triggers are not running, because the heap has no room for them

  - name: A plug-in fails to load
    interval: 1m
    input_series:
      - {series: 'triggerd_plugins_failed{instance="a"}', values: 0 0 1 1}
    alert_rule_test:
      - {alertname: TriggerdPluginFailed, eval_time: 1m}
      - alertname: TriggerdPluginFailed
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A plug-in did not load on a

  - name: Two nodes report one lasting problem and one that passes
    interval: 1m
    input_series:
      - {series: 'triggerd_problems{instance="a", namespace="finance", kind="denied"}', values: 20x10}
      - {series: 'triggerd_problems{instance="b", namespace="finance", kind="denied"}', values: 20x10}
      - {series: 'triggerd_problems{instance="a", namespace="finance", kind="transient"}', values: 3 3 stale}
    alert_rule_test:
      - {alertname: TriggerdProblems, eval_time: 4m}
      - alertname: TriggerdProblems
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: finance, kind: denied}
            exp_annotations:
              summary: 20 triggers in finance have the problem denied

  - name: A failing event becomes a dead letter
    interval: 1m
    input_series:
      - {series: 'triggerd_queue_dead{instance="a", namespace="finance", queue="builds"}', values: 0 0 1 1}
    alert_rule_test:
      - {alertname: TriggerdDeadLetters, eval_time: 1m}
      - alertname: TriggerdDeadLetters
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: finance, queue: builds}
            exp_annotations:
              summary: The webhook of finance/builds kept refusing events, which await redelivery

  - name: The archive keeps failing
    interval: 1m
    input_series:
      - {series: 'triggerd_archive_failing{instance="a"}', values: 1x20}
    alert_rule_test:
      - {alertname: TriggerdArchiveFailing, eval_time: 14m}
      - alertname: TriggerdArchiveFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The archive fails on a, so nothing is pruned
