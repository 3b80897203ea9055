package io.triggerd.triggers.glue;

import io.triggerd.api.Decision;
import io.triggerd.api.Stop;
import io.triggerd.api.Wait;
import io.triggerd.api.Watch;
import io.triggerd.aws.AwsReplies;
import io.triggerd.aws.WaiterPayload;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Crawler;
import software.amazon.awssdk.services.glue.model.CrawlerState;
import software.amazon.awssdk.services.glue.model.LastCrawlInfo;
import software.amazon.awssdk.services.glue.model.LastCrawlStatus;

/**
 * The wait for a crawl's end. Crawls have no ids, so they are told apart by when they began.
 *
 * @param earliest a crawl that began before this does not count; null lets any count
 */
record CrawlWait(Crawlers crawlers, String name, @Nullable Instant earliest) {
  static final Duration INTERVAL = Duration.ofSeconds(5);

  private static final Duration STOP_TIMEOUT = Duration.ofMinutes(10);

  Wait<Crawler> task(Duration interval) {
    Watch<Crawler> watch = crawlers.watch(name);
    return Wait.on(watch, interval, this::decide)
        .stoppedBy(
            new Stop<>(watch, CrawlWait::state, this::nothingToStop, crawlers::stop, STOP_TIMEOUT));
  }

  static String state(Crawler crawler) {
    return AwsReplies.present(crawler.stateAsString());
  }

  /** Whether the last finished crawl is one that counts. */
  boolean crawled(Crawler crawler) {
    LastCrawlInfo last = crawler.lastCrawl();
    return last != null
        && last.status() != null
        && (earliest == null || (last.startTime() != null && !last.startTime().isBefore(earliest)));
  }

  private Decision decide(Crawler crawler) {
    String state = state(crawler);
    boolean ready = crawler.state() == CrawlerState.READY;
    if (!ready && !(crawler.state() == CrawlerState.RUNNING && awaitedCrawlEnded(crawler))) {
      return Decision.pending(state);
    }
    if (!crawled(crawler)) {
      return Decision.pending(
          state,
          earliest == null ? "it has never crawled" : "no crawl has begun since " + earliest);
    }
    LastCrawlInfo last = crawler.lastCrawl();
    String status = last.statusAsString();
    String subject = "The crawl that " + crawlers.describe(name) + " began at " + last.startTime();
    return switch (last.status()) {
      case SUCCEEDED -> WaiterPayload.NO_VALUE.successUnless(last.errorMessage(), subject, status);
      case FAILED, CANCELLED ->
          WaiterPayload.NO_VALUE.failure(subject, status, last.errorMessage());
      case UNKNOWN_TO_SDK_VERSION -> Decision.pending(state, "its last crawl is " + status);
    };
  }

  /** Once the awaited crawl has finished, a crawl that runs now is someone else's. */
  private boolean awaitedCrawlEnded(Crawler crawler) {
    return earliest != null
        && crawled(crawler)
        && crawler.lastCrawl().status() != LastCrawlStatus.UNKNOWN_TO_SDK_VERSION;
  }

  private boolean nothingToStop(Crawler crawler) {
    return crawler.state() == CrawlerState.READY
        || (crawler.state() == CrawlerState.RUNNING && awaitedCrawlEnded(crawler));
  }
}
