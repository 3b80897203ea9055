package io.triggerd.simulator.dataproc;

import io.triggerd.simulator.Request;
import io.triggerd.simulator.google.GoogleErrors;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What requests have started, the scripts that new resources follow, and the request ids seen. */
final class Launches {
  private record RequestId(Place place, Dataproc.Launch kind, String id) {}

  private final Map<Dataproc.Launch, List<Resource>> launched =
      new EnumMap<>(Dataproc.Launch.class);
  private final Map<Dataproc.Launch, Consumer<Resource>> scripts =
      new EnumMap<>(Dataproc.Launch.class);
  private final Map<RequestId, Resource> answers = new HashMap<>();
  private boolean remembers = true;

  /** Counts a launch, and scripts its resource. */
  Resource begin(Dataproc.Launch kind, Resource resource) {
    launched.computeIfAbsent(kind, unused -> new ArrayList<>()).add(resource);
    scripts.getOrDefault(kind, kind::runByDefault).accept(resource);
    return resource;
  }

  /** The answer that this request id got before, or else a new one. */
  Resource once(Request request, Dataproc.Launch kind, String id, Supplier<Resource> launch) {
    if (!id.matches("[\\w-]{0,40}")) {
      throw GoogleErrors.invalid("The request id must be at most 40 letters, digits, _ and -.");
    }
    RequestId key = new RequestId(Place.of(request), kind, id);
    Resource earlier = answers.get(key);
    // A workflow's request id only keeps two from running at the same time.
    if (earlier != null && (kind != Dataproc.Launch.WORKFLOW || !Operations.isDone(earlier))) {
      return earlier;
    }
    Resource answer = launch.get();
    if (remembers && !id.isEmpty()) {
      answers.put(key, answer);
    }
    return answer;
  }

  List<Resource> of(Dataproc.Launch kind) {
    return List.copyOf(launched.getOrDefault(kind, List.of()));
  }

  void script(Dataproc.Launch kind, Consumer<Resource> script) {
    scripts.put(kind, script);
  }

  void forgetRequestIds() {
    remembers = false;
    answers.clear();
  }
}
