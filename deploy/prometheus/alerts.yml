# For one triggerd, of one node or many, scraped as the job "triggerd".
# docs/monitoring.md says what to do about each alert.
groups:
  - name: triggerd
    rules:
      - alert: TriggerdDown
        expr: absent(up{job="triggerd"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No node of triggerd can be scraped

      - alert: TriggerdNodeDown
        expr: up{job="triggerd"} == 0 and on (job) up{job="triggerd"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"

      - alert: TriggerdNotReady
        expr: triggerd_ready == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is not ready; /health/ready says why"

      - alert: TriggerdPollsLate
        expr: histogram_quantile(0.99, rate(triggerd_poll_lateness_seconds_bucket[5m])) > 30
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Polls on {{ $labels.instance }} begin over 30 s late"

      - alert: TriggerdLoopLagging
        expr: histogram_quantile(0.9, rate(triggerd_loop_lag_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The event loop of {{ $labels.instance }} runs over 250 ms behind"

      - alert: TriggerdCommitsSlow
        expr: histogram_quantile(0.9, rate(triggerd_commit_seconds_bucket[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Commits on {{ $labels.instance }} take over a second"

      # Every node reports the same problems, so this is a maximum and not a sum.
      - alert: TriggerdProblems
        expr: max by (namespace, kind) (triggerd_problems) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} triggers in {{ $labels.namespace }} have the problem {{ $labels.kind }}"

      # "Not found" is left out: it is the usual answer to a wait for something to appear.
      - alert: TriggerdCloudCallsFailing
        expr: |
          sum by (quota) (rate(triggerd_cloud_calls_total{result=~"throttled|transient|denied"}[5m]))
            / sum by (quota) (rate(triggerd_cloud_calls_total[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over a quarter of the calls under {{ $labels.quota }} fail"

      - alert: TriggerdQuotaNearlySpent
        expr: max by (quota) (triggerd_quota_use) > 0.85
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "A project or account uses over 85% of {{ $labels.quota }}"

      - alert: TriggerdTokenRefreshFailing
        expr: sum by (vendor) (increase(triggerd_token_refreshes_total{result="failed"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Credentials for {{ $labels.vendor }} keep failing to refresh"

      - alert: TriggerdTriggersEndingInError
        expr: sum by (type) (increase(triggerd_events_total{outcome="error"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Triggers of {{ $labels.type }} ended without learning their job's result"

      # Every node reports the same queues, so this is a maximum and not a sum.
      - alert: TriggerdEventsUnacknowledged
        expr: max by (namespace, queue) (triggerd_queue_oldest_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "An event in {{ $labels.namespace }}/{{ $labels.queue }} has waited over 15 minutes"

      - alert: TriggerdDeadLetters
        expr: max by (namespace, queue) (triggerd_queue_dead) > 0
        labels: {severity: warning}
        annotations:
          summary: "The webhook of {{ $labels.namespace }}/{{ $labels.queue }} kept refusing events, which await redelivery"

      - alert: TriggerdArchiveFailing
        expr: triggerd_archive_failing == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The archive fails on {{ $labels.instance }}, so nothing is pruned"

      - alert: TriggerdNearCapacity
        expr: ((sum(triggerd_triggers) or vector(0)) + max(triggerd_backlog)) / min(triggerd_capacity) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 80% of the capacity is used, and registrations are refused at 100%

      - alert: TriggerdMemoryNearlyFull
        expr: triggerd_memory_used_bytes / triggerd_memory_limit_bytes > 0.75
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Triggers take over 75% of the memory that they may

      - alert: TriggerdTriggersUnloaded
        expr: triggerd_unloaded > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Stored triggers are not running, because the heap has no room for them

      - alert: TriggerdPluginFailed
        expr: triggerd_plugins_failed > 0
        labels: {severity: warning}
        annotations:
          summary: "A plug-in did not load on {{ $labels.instance }}"
