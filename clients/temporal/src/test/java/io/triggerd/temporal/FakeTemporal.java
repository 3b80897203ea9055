package io.triggerd.temporal;

import io.temporal.api.workflowservice.v1.PollActivityTaskQueueResponse;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One activity, with the id "1". Like the server, it accepts only the running attempt's token. */
final class FakeTemporal implements Temporal {
  final List<Answer> answers = new ArrayList<>();
  private final InstantSource clock;
  private Instant lastHeartbeat = Instant.EPOCH;
  boolean open = true;
  boolean cancelRequested;
  String token;
  Progress progress;
  int heartbeats;
  int descriptions;

  FakeTemporal(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public Optional<PollActivityTaskQueueResponse> poll() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Heartbeat heartbeat(Progress details) {
    if (!accepts(details)) {
      return Heartbeat.ATTEMPT_OVER;
    }
    heartbeats++;
    progress = details;
    lastHeartbeat = clock.instant();
    return cancelRequested ? Heartbeat.CANCEL_REQUESTED : Heartbeat.RECORDED;
  }

  @Override
  public boolean answer(Progress details, Answer answer) {
    if (!accepts(details)) {
      return false;
    }
    answers.add(answer);
    token = null;
    open = answer instanceof Answer.Failed failed && failed.retryable();
    progress = answer instanceof Answer.Failed failed ? failed.progress() : null;
    return true;
  }

  @Override
  public Map<String, Pending> pending(Activity.Run run) {
    descriptions++;
    return open
        ? Map.of("1", new Pending(token != null, cancelRequested, lastHeartbeat, progress))
        : Map.of();
  }

  @Override
  public Set<Activity> cancelled(Activity.Run run, Collection<Activity> activities) {
    return cancelRequested ? Set.copyOf(activities) : Set.of();
  }

  private boolean accepts(Progress details) {
    return open && details.taskToken().equals(token);
  }
}
