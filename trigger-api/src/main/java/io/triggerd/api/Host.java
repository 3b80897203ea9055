package io.triggerd.api;

import io.triggerd.serialization.Connections;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** The daemon's services for plug-ins. Safe to use from any thread. */
public interface Host {
  Connections connections();

  /** The daemon's environment variables. */
  Map<String, String> environment();

  Http http();

  /**
   * Threads for work that blocks, such as a vendor's token refresh. There are 64, and further tasks
   * wait in order, so a task must not wait for another task of this executor.
   */
  Executor blocking();

  /**
   * Threads for work that is too long for the event loop but waits for nothing, such as signing.
   */
  default Executor computing() {
    return blocking();
  }

  InstantSource clock();

  /**
   * Counts one attempt to obtain a token or credentials.
   *
   * @param vendor a constant such as "aws", because each value becomes a series in the metrics
   */
  default void countTokenRefresh(String vendor, boolean succeeded) {}

  /**
   * The daemon's one instance of {@code type}, made on first use and closed at shutdown if it is
   * {@link AutoCloseable}. This is how a vendor's plug-ins share credentials and clients.
   */
  <T> T shared(Class<T> type, Function<Host, T> factory);
}
