package io.triggerd.triggers.glue;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triggerd.api.Act;
import io.triggerd.api.Arg;
import io.triggerd.api.Decision;
import io.triggerd.api.Gate;
import io.triggerd.api.Memo;
import io.triggerd.api.Plan;
import io.triggerd.api.Run;
import io.triggerd.api.Step;
import io.triggerd.aws.AwsArgs;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsPins;
import io.triggerd.aws.WaiterArgs;
import io.triggerd.aws.WaiterPayload;
import io.triggerd.support.ServiceArgs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.Crawler;
import software.amazon.awssdk.services.glue.model.CrawlerState;
import software.amazon.awssdk.services.glue.model.LastCrawlInfo;
import software.amazon.awssdk.services.glue.model.StartCrawlerRequest;

/**
 * StartCrawler takes no request id and no marker. So it is sent only to an idle crawler, after the
 * start of that crawler's last crawl has been stored. The next crawl after that one is taken to be
 * ours.
 */
record StartCrawler(
    @Arg(value = "The crawler's name.", pattern = Glue.NAME, expects = Glue.A_NAME)
        String crawlerName,
    WaiterArgs waiter,
    AwsArgs common)
    implements ServiceArgs<Glue, AwsPins> {
  private static final String PREVIOUS = "previous_crawl_start";

  @Override
  public Plan plan(Glue glue) {
    Crawlers crawlers = new Crawlers(glue);
    Duration interval = waiter.interval(CrawlWait.INTERVAL);
    return Plan.of(
            List.of(
                new Step(
                    "start",
                    run ->
                        Act.once(
                            "start " + crawlers.describe(crawlerName),
                            gate ->
                                crawlers
                                    .get(crawlerName, gate)
                                    .thenCompose(now -> start(crawlers, now, gate)),
                            gate ->
                                crawlers
                                    .get(crawlerName, gate)
                                    .thenApply(now -> find(crawlers, run, now)))),
                new Step("wait", run -> crawlWait(crawlers, run).task(interval))))
        .withDeadline(waiter.deadline(interval))
        .withErrorPayload(WaiterPayload.NO_VALUE::error)
        .withPreview(run -> glue.preview(request()));
  }

  private StartCrawlerRequest request() {
    return StartCrawlerRequest.builder().name(crawlerName).build();
  }

  private CompletableFuture<Decision> start(Crawlers crawlers, Crawler crawler, Gate gate) {
    if (crawler.state() != CrawlerState.READY) {
      return completedFuture(busy(CrawlWait.state(crawler)));
    }
    Instant previous =
        Optional.ofNullable(crawler.lastCrawl())
            .map(LastCrawlInfo::startTime)
            .orElse(Instant.EPOCH);
    return crawlers
        .glue()
        .client()
        .change(
            gate,
            GluePlugin.CHANGES,
            Memo.of(PREVIOUS, previous),
            request(),
            GlueAsyncClient::startCrawler)
        .thenApply(reply -> started(crawlers).remembering(PREVIOUS, previous))
        .exceptionally(
            AwsErrors.on(Set.of("CrawlerRunningException"), startedByOthers -> busy("RUNNING")))
        .exceptionally(AwsErrors.on(Glue.QUOTA_FULL, AwsErrors::quotaFull));
  }

  private Decision find(Crawlers crawlers, Run run, Crawler crawler) {
    String state = CrawlWait.state(crawler);
    return crawler.state() != CrawlerState.READY || crawlWait(crawlers, run).crawled(crawler)
        ? started(crawlers)
        : Decision.pending(state, "no new crawl has begun");
  }

  private CrawlWait crawlWait(Crawlers crawlers, Run run) {
    Instant previous = run.memo().find(PREVIOUS, Instant.class).orElseThrow();
    return new CrawlWait(crawlers, crawlerName, previous.plusMillis(1));
  }

  private Decision started(Crawlers crawlers) {
    return WaiterPayload.NO_VALUE.success("STARTED", "Started " + crawlers.describe(crawlerName));
  }

  private static Decision busy(String state) {
    return Decision.pending(state, "another crawl is under way; ours starts when it ends");
  }
}
