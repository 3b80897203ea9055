package io.triggerd.triggers.dataflow;

import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.support.Paging;
import java.util.concurrent.CompletableFuture;

/** Jobs by id. This is the read that all waits share, so it asks for as little as it can. */
record Jobs(Dataflow api) implements Source<Job> {

  @Override
  public CompletableFuture<Job> get(String id, Gate gate) {
    return api.read(
        gate, api.getJob(id, "").query("view", "JOB_VIEW_SUMMARY").fields(Job.FIELDS), Job.class);
  }

  @Override
  public Listing<Job> listing() {
    return listing("ACTIVE");
  }

  @Override
  public Listing<Job> endedListing() {
    return listing("TERMINATED");
  }

  @Override
  public String describe(String id) {
    return api.describe(id);
  }

  @Override
  public String link(String id) {
    return api.link(id);
  }

  private Listing<Job> listing(String filter) {
    return (ids, token, gate) ->
        api.pages(gate, api.listJobs(filter, Job.FIELDS), JobPage.class)
            .read(token)
            .thenApply(page -> Paging.page(page.in(api.pins().region()), Job::id, page.next()));
  }
}
