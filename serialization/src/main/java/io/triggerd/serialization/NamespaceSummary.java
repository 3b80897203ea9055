package io.triggerd.serialization;

/**
 * One namespace's counts of triggers, events and tokens, for the admin.
 *
 * @param waiting unfired triggers, of which {@code problems} have a problem now
 * @param errors stored triggers that ended with the outcome "error"
 * @param backlog unacknowledged events, including the {@code failing} and the {@code dead}
 */
public record NamespaceSummary(
    String name,
    long waiting,
    long problems,
    long errors,
    long backlog,
    long failing,
    long dead,
    long tokens) {

  public static NamespaceSummary empty(String name) {
    return new NamespaceSummary(name, 0, 0, 0, 0, 0, 0, 0);
  }

  public NamespaceSummary withTokens(long count) {
    return new NamespaceSummary(name, waiting, problems, errors, backlog, failing, dead, count);
  }
}
