package io.triggerd.runtime.engine;

import io.triggerd.api.Watch;
import io.triggerd.serialization.Text;

/** What a watch contributes to a trigger's stored summary. */
public final class Watches {
  private static final int LONGEST_JOB = 500;

  private Watches() {}

  /** The {@code job} that listings filter by, short enough for any database to index. */
  public static String job(Watch<?> watch) {
    return Text.line(watch.id(), LONGEST_JOB);
  }
}
