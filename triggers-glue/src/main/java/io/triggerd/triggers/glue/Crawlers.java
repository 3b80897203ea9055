package io.triggerd.triggers.glue;

import io.triggerd.api.Gate;
import io.triggerd.api.Http;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.aws.AwsErrors;
import io.triggerd.aws.AwsReplies;
import io.triggerd.support.Paging;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.glue.GlueAsyncClient;
import software.amazon.awssdk.services.glue.model.BatchGetCrawlersRequest;
import software.amazon.awssdk.services.glue.model.Crawler;
import software.amazon.awssdk.services.glue.model.GetCrawlerRequest;
import software.amazon.awssdk.services.glue.model.StopCrawlerRequest;

record Crawlers(Glue glue) implements Source<Crawler> {
  private static final int BATCH_SIZE = 100;

  @Override
  public CompletableFuture<Crawler> get(String name, Gate gate) {
    return glue.read(
            gate, GetCrawlerRequest.builder().name(name).build(), GlueAsyncClient::getCrawler)
        .thenApply(reply -> AwsReplies.present(reply.crawler(), Crawler::state));
  }

  @Override
  public Listing<Crawler> listing() {
    return Listing.batched(
        BATCH_SIZE,
        (names, gate) ->
            glue.read(
                    gate,
                    BatchGetCrawlersRequest.builder().crawlerNames(names).build(),
                    GlueAsyncClient::batchGetCrawlers)
                .thenApply(reply -> AwsReplies.withState(reply.crawlers(), Crawler::state))
                .thenApply(crawlers -> Paging.byId(crawlers, Crawler::name)));
  }

  @Override
  public String describe(String name) {
    return glue.describe("crawler", name);
  }

  @Override
  public String link(String name) {
    return glue.link("crawlers/view/" + Http.encode(name));
  }

  CompletableFuture<?> stop(Crawler crawler, Gate gate) {
    var request = StopCrawlerRequest.builder().name(crawler.name()).build();
    return glue.change(gate, request, GlueAsyncClient::stopCrawler)
        .<Object>thenApply(reply -> reply)
        .exceptionally(
            AwsErrors.on(
                Set.of("CrawlerNotRunningException", "CrawlerStoppingException"),
                nothingToStop -> crawler));
  }
}
