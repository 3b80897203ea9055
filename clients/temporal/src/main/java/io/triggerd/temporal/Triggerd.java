package io.triggerd.temporal;

import io.triggerd.serialization.Trigger;
import io.triggerd.serialization.TriggerEvent;
import io.triggerd.serialization.TriggerSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** What the worker asks of the daemon. Each method makes one try, and throws as the client does. */
interface Triggerd {
  /** Whether a type, given by its name or its classpath, starts the work that it waits for. */
  boolean isOperator(String type) throws InterruptedException;

  /** Registers on the worker's queue. */
  Trigger register(TriggerSpec spec) throws InterruptedException;

  /** Empty if the trigger has fired or is gone. */
  Optional<Trigger> findUnfired(UUID id) throws InterruptedException;

  /** The unfired triggers of the worker's queue. */
  Set<UUID> unfired() throws InterruptedException;

  /** Ends the wait, and stops the job if that is the trigger's default. */
  void cancel(UUID id) throws InterruptedException;

  /** Ends the wait, and leaves the job as it is. */
  void abandon(UUID id) throws InterruptedException;

  /** Waits for events, and hides them from other readers for a while. */
  List<TriggerEvent> lease() throws InterruptedException;

  void acknowledge(List<TriggerEvent> events) throws InterruptedException;
}
