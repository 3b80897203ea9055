package io.triggerd.triggers.declared.format;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to read, judge, stop and launch one kind of job. This is the part of a definition that each
 * trigger stores a copy of, so that a later edit of the file cannot change what the trigger means.
 *
 * @param noun what one job is called in the middle of a sentence, such as "Athena query"
 * @param read null if {@code list} takes ids, and so can read one job too
 */
public record JobApi(
    String noun,
    Auth auth,
    Template id,
    Template parent,
    @Nullable Read read,
    @Nullable Listed list,
    Template state,
    Map<String, Meaning> states,
    @Nullable Details details,
    Template message,
    Payloads payloads,
    Template link,
    Timing timing,
    @Nullable RequestTemplate stop,
    @Nullable Launch launch,
    ArgUse args) {

  /** What a state means for the wait. */
  public enum Meaning {
    WAIT,
    SUCCESS,
    FAILURE
  }

  public record Read(RequestTemplate request, Template item) {}

  /**
   * A request that gives many jobs.
   *
   * @param id of one item
   * @param next the next page's token, or null
   * @param batchSize how many ids the request takes, or 0 if it takes none and has pages
   */
  public record Listed(
      RequestTemplate request, Template items, Template id, Template next, int batchSize) {}

  /** One follow-up read for each of the {@code ids} that a job gives when it has ended. */
  public record Details(RequestTemplate request, Template ids) {}

  /**
   * @param deadline for a wait that reached {@link Timing#deadline}
   */
  public record Payloads(Template success, Template failure, Template error, Template deadline) {}

  /** Each gives JSON's null where the definition leaves it out. */
  public record Timing(
      Template pollInterval, Template timeout, Template deadline, Template stopOnCancel) {}

  /**
   * @param id of the new job, from the reply
   * @param repeatable whether the service runs the job once however often it gets the request
   * @param busy the words of refusals that mean "not now", such as a full concurrency quota
   */
  public record Launch(
      RequestTemplate request,
      Template id,
      boolean repeatable,
      List<String> busy,
      @Nullable Find find) {}

  /** Searches for the job of a launch whose reply was lost. {@code where} recognises it. */
  public record Find(Listed list, Template where) {}

  /**
   * The args that the templates use.
   *
   * @param byReads those that shape a read, so that only triggers that agree on them share one
   * @param besidesId those that an operator needs too
   */
  public record ArgUse(Set<String> byReads, Set<String> besidesId) {}
}
