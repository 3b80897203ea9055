package io.triggerd.triggers.dataflow;

import io.triggerd.api.Gate;
import io.triggerd.api.Listing;
import io.triggerd.api.Source;
import io.triggerd.support.Paging;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** For each name, the job created last, or {@link Job#NONE}. */
record NamedJobs(Dataflow api) implements Source<Job> {

  private static final String FIELDS = Job.FIELDS + ",name,createTime";
  private static final Comparator<Job> BY_AGE = Comparator.comparing(Job::created);

  @Override
  public CompletableFuture<Job> get(String name, Gate gate) {
    return newest(name, "ALL", gate);
  }

  @Override
  public Listing<Job> listing() {
    return (names, token, gate) ->
        api.pages(gate, api.listJobs("ACTIVE", FIELDS), JobPage.class)
            .read(token)
            .thenApply(
                page ->
                    new Listing.Page<>(
                        jobs(page)
                            .filter(job -> job.name() != null)
                            .collect(Collectors.toMap(Job::name, job -> job, NamedJobs::newer)),
                        page.next()));
  }

  @Override
  public String describe(String name) {
    return api.describe("named " + name);
  }

  /** The job of this name that was created last, among those that the API's filter lets through. */
  CompletableFuture<Job> newest(String name, String filter, Gate gate) {
    AtomicReference<Job> newest = new AtomicReference<>(Job.NONE);
    return Paging.forEach(
            pages(name, filter, gate),
            page -> {
              page.items().forEach(job -> newest.accumulateAndGet(job, NamedJobs::newer));
              // A name is reused only after its job has ended, so an active job is the newest.
              return page.items().stream().allMatch(Job::ended) ? page.next() : null;
            })
        .thenApply(done -> newest.get());
  }

  /** The jobs of this name that were created after a time, newest first. */
  CompletableFuture<List<Job>> since(String name, Instant earliest, Gate gate) {
    return Paging.collect(
            pages(name, "ALL", gate)
                .map(page -> page.keeping(job -> job.created().isAfter(earliest))))
        .thenApply(jobs -> jobs.stream().sorted(BY_AGE.reversed()).toList());
  }

  private Paging.Reader<Paging.Part<Job>> pages(String name, String filter, Gate gate) {
    return api.pages(gate, api.listJobs(filter, FIELDS).query("name", name), JobPage.class)
        .map(
            page ->
                new Paging.Part<>(
                    jobs(page).filter(job -> name.equals(job.name())).toList(), page.next()));
  }

  private static Job newer(Job known, Job other) {
    return known.exists() && BY_AGE.compare(known, other) >= 0 ? known : other;
  }

  private Stream<Job> jobs(JobPage page) {
    return page.in(api.pins().region()).stream();
  }
}
